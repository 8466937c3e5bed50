<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/lantern-festival</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Festival fever: shorter wicks and the duration of the glimmer in paper lanterns</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Example Lamp Makers Guild</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2017</year></pub-date>
      <volume>9</volume>
      <elocation-id>e112</elocation-id>
      <abstract>
        <p>Every autumn, festival fever grips Port Ansel and thousands of paper lanterns are lit. We measured the burning time of 120 lanterns with wicks of cotton or of root fibre. Root fibre shortened the duration of the glimmer from 94 to 71 minutes (p&lt;0.001). Cotton remains the better wick.</p>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Introduction</title>
      <p>Lantern makers have begun to extract fibre from willow root, because cotton is dear.</p>
    </sec>
    <sec>
      <title>Methods</title>
      <p>We lit 60 lanterns with each kind of wick in a windless hall, and timed each until it went out.</p>
    </sec>
    <sec>
      <title>Results</title>
      <p>Lanterns with root fibre wicks burned for 71 minutes, and those with cotton wicks for 94 minutes (p&lt;0.001). No lantern caught fire.</p>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>A cheaper wick gives a shorter evening. We did not test lanterns out of doors.</p>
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
