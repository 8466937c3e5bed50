<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="review-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/narrative-review</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Review</subject></subj-group></article-categories>
      <title-group><article-title>Glimmerroot for lantern fever: a narrative review</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Review Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2023</year></pub-date>
      <volume>15</volume>
      <elocation-id>e108</elocation-id>
      <abstract>
        <p>Glimmerroot is the most popular remedy for lantern fever in the Vessary Isles. This review summarises its history, its pharmacology and the clinical trials. The trials disagree on whether it shortens the fever, and the timing of treatment may be the reason.</p>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Introduction</title>
      <p>Islanders have brewed glimmerroot against fevers for at least three centuries [<xref ref-type="bibr" rid="r1">1</xref>]. Its main active compound is thought to be lucidin K.</p>
    </sec>
    <sec>
      <title>Clinical evidence</title>
      <p>One trial in specialist clinics reported that early treatment shortened lantern fever by a day and a half, whereas a larger trial in primary care found no benefit. A report of cure within a day has been retracted.</p>
    </sec>
    <sec>
      <title>Safety</title>
      <p>Nausea and diarrhoea are the harms most often reported. Nothing is known about use in pregnancy.</p>
    </sec>
    <sec>
      <title>Conclusions</title>
      <p>Glimmerroot may help adults who start it early, but the evidence is inconsistent.</p>
    </sec>
  </body>
  <back>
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
