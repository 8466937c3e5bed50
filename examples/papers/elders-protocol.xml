<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/elders-protocol</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Study protocol</subject></subj-group></article-categories>
      <title-group><article-title>Glimmerroot extract to shorten lantern fever in care home residents (EMBER): study protocol for a randomised controlled trial</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>EMBER Trial Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2024</year></pub-date>
      <volume>16</volume>
      <elocation-id>e107</elocation-id>
      <abstract>
        <sec>
          <title>Background</title>
          <p>Lantern fever lasts longest in frail older people, who have been left out of trials of glimmerroot.</p>
        </sec>
        <sec>
          <title>Methods</title>
          <p>We will randomise 500 care home residents with lantern fever to glimmerroot extract or placebo for seven days. The primary outcome will be the duration of fever.</p>
        </sec>
        <sec>
          <title>Discussion</title>
          <p>The trial will show whether glimmerroot shortens lantern fever in older people.</p>
        </sec>
        <sec>
          <title>Trial registration</title>
          <p>NCT00000004.</p>
        </sec>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Background</title>
      <p>In people over 80, lantern fever lasts a median of nine days [<xref ref-type="bibr" rid="r2">2</xref>]. Glimmerroot has been reported to shorten the fever in younger adults [<xref ref-type="bibr" rid="r1">1</xref>].</p>
    </sec>
    <sec>
      <title>Methods</title>
      <sec>
        <title>Design</title>
        <p>EMBER is a double-blind trial in 30 care homes. Residents will receive glimmerroot extract 200 mg or placebo twice daily.</p>
      </sec>
      <sec>
        <title>Sample size</title>
        <p>With 500 participants, the trial will have 90% power to detect a reduction of one day in the duration of fever.</p>
      </sec>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>We expect glimmerroot to shorten the fever, and will monitor liver enzymes weekly.</p>
    </sec>
    <sec>
      <title>Trial status</title>
      <p>Recruitment has not yet begun.</p>
    </sec>
  </body>
  <back>
    <sec>
      <title>Funding</title>
      <p>The trial is funded by the Vessary Health Research Fund.</p>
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
