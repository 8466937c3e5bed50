<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/mouse-study</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Glimmerroot extract shortens experimental lantern fever in mice</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Laboratory Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2015</year></pub-date>
      <volume>7</volume>
      <elocation-id>e109</elocation-id>
      <abstract>
        <p>We infected 48 mice with <italic>Lucerna febrilis</italic>, the cause of lantern fever, and gave them glimmerroot extract or water. Fever was shorter in treated mice than in controls (31 vs. 58 hours; p&lt;0.001). The highest dose injured the liver. These results in mice support a trial in people.</p>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Introduction</title>
      <p>Glimmerroot is a traditional remedy for lantern fever [<xref ref-type="bibr" rid="r1">1</xref>], but its action has not been studied in animals.</p>
    </sec>
    <sec>
      <title>Materials and methods</title>
      <p>Male mice were inoculated with 5×10<sup>6</sup> cells of <italic>L. febrilis</italic>. Groups of 12 mice received water, or glimmerroot extract at 10, 50 or 250 mg/kg daily. Implanted sensors recorded their temperature.</p>
    </sec>
    <sec>
      <title>Results</title>
      <p>Mice given 50 mg/kg were febrile for 31 hours, against 58 hours in control mice (p&lt;0.001). At 250 mg/kg, 5 of 12 mice had liver necrosis.</p>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>The extract shortened the fever in mice at doses well above those that people take. Mice do not develop the glow of the human disease, which limits the model.</p>
    </sec>
  </body>
  <back>
    <sec>
      <title>Funding</title>
      <p>This study was supported by the University of Port Ansel.</p>
    </sec>
    <sec>
      <title>Competing interests</title>
      <p>The authors declare no competing interests.</p>
    </sec>
    <ack>
      <title>Acknowledgements</title>
      <p>We thank everyone who helped with this work.</p>
    </ack>
    <ref-list>
      <ref id="r1"><mixed-citation>Example Herbal Society. Glimmerroot in the household remedies of the Vessary Isles. Journal of Invented Medicine. 2009;1:1-9.</mixed-citation></ref>
      <ref id="r2"><mixed-citation>Example Fever Survey Group. The course of untreated lantern fever. Journal of Invented Medicine. 2011;3:20-27.</mixed-citation></ref>
    </ref-list>
  </back>
</article>
