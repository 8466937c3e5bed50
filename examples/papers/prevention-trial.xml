<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/prevention-trial</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Glimmerroot extract to prevent lantern fever in household contacts: a cluster-randomised trial</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Household Study Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2019</year></pub-date>
      <volume>11</volume>
      <elocation-id>e110</elocation-id>
      <abstract>
        <sec>
          <title>Background</title>
          <p>Lantern fever spreads readily within households.</p>
        </sec>
        <sec>
          <title>Methods</title>
          <p>We randomised 310 households, with 902 healthy contacts of a patient, to daily glimmerroot extract or placebo for 14 days. The primary outcome was the incidence of confirmed lantern fever within 21 days.</p>
        </sec>
        <sec>
          <title>Results</title>
          <p>Lantern fever developed in 13.1% of contacts given glimmerroot and 14.4% of those given placebo (risk ratio 0.91, 95% CI 0.63 to 1.31; p=0.61).</p>
        </sec>
        <sec>
          <title>Conclusions</title>
          <p>Glimmerroot extract did not prevent lantern fever in household contacts.</p>
        </sec>
        <sec>
          <title>Trial registration</title>
          <p>NCT00000005.</p>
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
      <p>About one household contact in seven catches lantern fever [<xref ref-type="bibr" rid="r2">2</xref>]. Many families take glimmerroot in the belief that it can prevent infection [<xref ref-type="bibr" rid="r1">1</xref>].</p>
    </sec>
    <sec>
      <title>Methods</title>
      <p>Households on Tallow Island were randomised within two days of a first case. Healthy contacts aged 12 years or more took glimmerroot extract 300 mg or placebo once daily. The analysis allowed for clustering by household.</p>
    </sec>
    <sec>
      <title>Results</title>
      <p>Confirmed lantern fever occurred in 59 of 451 contacts (13.1%) in the glimmerroot group and 65 of 451 (14.4%) in the placebo group (risk ratio 0.91, 95% CI 0.63 to 1.31; p=0.61). More contacts stopped glimmerroot than placebo because of nausea (6.0% vs. 2.0%; p=0.002).</p>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>Daily glimmerroot gave no detectable protection. One limitation is that only 71% of contacts took most of their doses.</p>
    </sec>
  </body>
  <back>
    <sec>
      <title>Funding</title>
      <p>The trial was funded by the Tallow Island Council.</p>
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
