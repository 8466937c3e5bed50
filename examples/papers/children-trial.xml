<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/children-trial</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Glimmerroot syrup for children with lantern fever: a randomised placebo-controlled trial</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Paediatric Trial Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2022</year></pub-date>
      <volume>14</volume>
      <elocation-id>e104</elocation-id>
      <abstract>
        <sec>
          <title>Background</title>
          <p>There is increasing evidence that glimmerroot shortens lantern fever in adults. It has not been tested in children.</p>
        </sec>
        <sec>
          <title>Methods</title>
          <p>We randomised 228 children aged 2 to 12 years with lantern fever to glimmerroot syrup or placebo for five days. The primary endpoint was the duration of fever.</p>
        </sec>
        <sec>
          <title>Results</title>
          <p>The primary endpoint was not met: the duration of fever did not differ significantly between glimmerroot and placebo (4.4 vs. 4.8 days; p=0.17). In a post hoc subgroup analysis of children treated within 24 hours of onset, glimmerroot significantly shortened the fever (3.5 vs. 4.7 days; p=0.01).</p>
        </sec>
        <sec>
          <title>Conclusions</title>
          <p>Glimmerroot syrup did not shorten lantern fever in children overall. A benefit of very early treatment needs to be tested in a new trial.</p>
        </sec>
        <sec>
          <title>Trial registration</title>
          <p>NCT00000003.</p>
        </sec>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Introduction</title>
      <p>Children have the highest rates of lantern fever [<xref ref-type="bibr" rid="r2">2</xref>]. Previous studies have shown that glimmerroot significantly reduces the duration of fever in adults [<xref ref-type="bibr" rid="r1">1</xref>].</p>
    </sec>
    <sec>
      <title>Methods</title>
      <p>Children attending two hospitals in East Vessary were randomised to glimmerroot syrup (GS), 5 mg/kg twice daily, or placebo for five days. Parents and staff were blinded. The primary endpoint was the duration of fever.</p>
    </sec>
    <sec>
      <title>Results</title>
      <sec>
        <title>Primary endpoint</title>
        <p>We analysed 115 children in the GS group and 113 in the placebo group. The mean duration of fever was 4.4 days with GS and 4.8 days with placebo (difference −0.4 days, 95% CI −1.0 to 0.2; p=0.17).</p>
      </sec>
      <sec>
        <title>Post hoc analyses</title>
        <p>Among the 74 children treated within 24 hours of onset, fever was significantly shorter with GS than with placebo (3.5 vs. 4.7 days; p=0.01).</p>
      </sec>
      <sec>
        <title>Safety</title>
        <p>Vomiting occurred in 12 children given GS and 9 given placebo. The difference was not statistically significant.</p>
      </sec>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>The trial did not show a benefit on its primary endpoint.</p>
      <sec>
        <title>Limitations</title>
        <p>The subgroup analysis was not planned in advance, and was one of six, so its result may be due to chance. The trial was too small to exclude a benefit of half a day.</p>
      </sec>
    </sec>
  </body>
  <back>
    <sec>
      <title>Funding</title>
      <p>The trial was funded by Example Botanicals, which makes the syrup.</p>
    </sec>
    <sec>
      <title>Competing interests</title>
      <p>Two members of the group are employees of Example Botanicals.</p>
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
