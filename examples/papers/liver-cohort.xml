<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/liver-cohort</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Liver injury after glimmerroot extract: a retrospective cohort study</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Vessary Medicines Safety Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2023</year></pub-date>
      <volume>15</volume>
      <elocation-id>e111</elocation-id>
      <abstract>
        <sec>
          <title>Background</title>
          <p>Trials of glimmerroot have been too small to detect rare harms.</p>
        </sec>
        <sec>
          <title>Methods</title>
          <p>In a retrospective cohort of 18,400 adults with lantern fever, we compared admissions for drug-induced liver injury (DILI) between users and non-users of glimmerroot extract.</p>
        </sec>
        <sec>
          <title>Results</title>
          <p>DILI occurred in 19 of 7,600 users and 9 of 10,800 non-users (adjusted odds ratio 2.8, 95% CI 1.3 to 6.3).</p>
        </sec>
        <sec>
          <title>Conclusions</title>
          <p>Glimmerroot extract was associated with a higher risk of liver injury, which remained rare.</p>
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
      <p>Glimmerroot is sold without a prescription, often at doses above those that have been tested.</p>
    </sec>
    <sec>
      <title>Methods</title>
      <p>We linked pharmacy sales to hospital records in the Vessary Isles. The outcome was admission for drug-induced liver injury (DILI) within 60 days. Estimates were adjusted for age, sex and alcohol use.</p>
    </sec>
    <sec>
      <title>Results</title>
      <p>The risk of DILI was higher in users of glimmerroot than in non-users (0.25% vs. 0.08%; adjusted odds ratio 2.8, 95% CI 1.3 to 6.3). Fourteen of the 19 affected users had taken more than 900 mg a day. All recovered.</p>
    </sec>
    <sec>
      <title>Limitations</title>
      <p>This study is observational, and residual confounding cannot be excluded. We could not measure the use of home-grown glimmerroot.</p>
    </sec>
  </body>
  <back>
    <sec>
      <title>Funding</title>
      <p>This study received no external funding.</p>
    </sec>
    <sec>
      <title>Competing interests</title>
      <p>The authors declare no competing interests.</p>
    </sec>
    <ack>
      <title>Acknowledgements</title>
      <p>We thank everyone who helped with this work.</p>
    </ack>
  </back>
</article>
