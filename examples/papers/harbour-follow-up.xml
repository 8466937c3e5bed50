<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/harbour-follow-up</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Fatigue and relapse six months after glimmerroot extract for lantern fever: follow-up of the HARBOUR randomised trial</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>HARBOUR Trial Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2020</year></pub-date>
      <volume>12</volume>
      <elocation-id>e102</elocation-id>
      <abstract>
        <sec>
          <title>Background</title>
          <p>Many adults remain tired for months after lantern fever. Whether early treatment changes this is unknown.</p>
        </sec>
        <sec>
          <title>Methods</title>
          <p>We followed 371 of the 412 adults who had been randomised to glimmerroot extract or placebo in the HARBOUR trial. The primary outcome of the follow-up was persistent fatigue at six months.</p>
        </sec>
        <sec>
          <title>Results</title>
          <p>Persistent fatigue did not differ significantly between glimmerroot and placebo (17.1% vs. 19.0%; risk ratio 0.90, 95% CI 0.58 to 1.39). Relapse was equally rare in both groups.</p>
        </sec>
        <sec>
          <title>Conclusions</title>
          <p>Glimmerroot extract had no detectable effect on fatigue or relapse at six months.</p>
        </sec>
        <sec>
          <title>Trial registration</title>
          <p>NCT00000001.</p>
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
      <p>About one adult in five is still tired half a year after lantern fever [<xref ref-type="bibr" rid="r2">2</xref>]. We have previously reported that glimmerroot extract shortened the acute illness.</p>
    </sec>
    <sec>
      <title>Methods</title>
      <p>The HARBOUR trial (NCT00000001) randomised 412 adults to seven days of glimmerroot extract or placebo. Nurses who did not know the assignment interviewed the participants by telephone at six months.</p>
    </sec>
    <sec>
      <title>Results</title>
      <p>We reached 187 participants in the glimmerroot group and 184 in the placebo group. Persistent fatigue was reported by 32 (17.1%) and 35 (19.0%), respectively (risk ratio 0.90, 95% CI 0.58 to 1.39; p=0.63). Lantern fever relapsed in 7 participants given glimmerroot and 8 given placebo (p=0.77).</p>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>A shorter acute illness did not lead to a better recovery in the long term. A limitation of this study is that one participant in ten was lost to follow-up.</p>
    </sec>
  </body>
  <back>
    <sec>
      <title>Funding</title>
      <p>The follow-up was funded by the Vessary Health Research Fund.</p>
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
