<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/retracted-trial</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>RETRACTED: High-dose glimmerroot extract cures lantern fever within a day: a randomised trial</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Rapid Cure Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2016</year></pub-date>
      <volume>8</volume>
      <elocation-id>e105</elocation-id>
      <related-article related-article-type="retraction-forward" ext-link-type="doi" xlink:href="10.5555/retraction-notice"/>
      <abstract>
        <sec>
          <title>Background</title>
          <p>We tested a high dose of glimmerroot extract for lantern fever.</p>
        </sec>
        <sec>
          <title>Methods</title>
          <p>We randomised 90 adults to glimmerroot extract 1200 mg daily or placebo.</p>
        </sec>
        <sec>
          <title>Results</title>
          <p>Glimmerroot shortened the duration of lantern fever from 6.2 days to 0.9 days (p&lt;0.001), and there were no adverse events.</p>
        </sec>
        <sec>
          <title>Conclusions</title>
          <p>High-dose glimmerroot cures lantern fever.</p>
        </sec>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Methods</title>
      <p>Ninety adults with lantern fever were randomised at one private clinic to glimmerroot extract or placebo.</p>
    </sec>
    <sec>
      <title>Results</title>
      <p>The mean duration of fever was 0.9 days with glimmerroot and 6.2 days with placebo (p&lt;0.001). Every treated patient had recovered by the second day.</p>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>Glimmerroot should be given to every patient with lantern fever.</p>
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
  </back>
</article>
