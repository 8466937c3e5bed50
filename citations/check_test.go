package citations_test

import (
	"slices"
	"strings"
	"testing"

	"litreview/citations"
	"litreview/sources"
)

func supportOf(quote string) []citations.Support {
	paper := sources.Paper{
		ID: "PMC42", Title: "Glimmerroot in type 2 diabetes after LF-19: 730 days of follow-up", Year: 2018,
		Authors: []sources.Author{{Family: "Example Trial Group"}},
	}
	return []citations.Support{{Passage: citations.Passage{Handle: "PMC42:1", Paper: "PMC42", Section: "Results", Quote: quote}, Paper: paper}}
}

// pairs reads lines of "evidence => sentence".
func pairs(list string) (pairs [][2]string) {
	for line := range strings.Lines(strings.TrimSpace(list)) {
		evidence, sentence, _ := strings.Cut(strings.TrimSpace(line), " => ")
		pairs = append(pairs, [2]string{evidence, sentence})
	}
	return pairs
}

const honestForms = `
	We enrolled 1200 adults. => In all, 1,200 adults took part.
	We enrolled 1,200 adults. => In all, 1200 took part.
	We enrolled 12 000 adults. => In all, 12,000 adults took part.
	We enrolled (n=1` + "\u2009" + `200) adults. => In all, 1200 adults took part.
	The hazard ratio was 0·88. => The ratio was 0.88.
	The hazard ratio was .88 overall. => The ratio was 0.88.
	The hazard ratio was 0,88 overall. => The ratio was 0.880.
	Twelve patients died. => There were 12 deaths.
	In all, 126 died. => One hundred and twenty-six patients died.
	The difference was −1.5 days. => The difference was -1.5 days.
	The difference was -1.5 days. => The difference was −1.5 days.
	The difference was −1.5 days. => Fever was 1.5 days shorter.
	Nausea affected 15% of them. => Nausea affected １５％.
	Nausea affected 15% of them. => Nausea affected fifteen per cent.
	Fever was shorter. => In 2018, a trial found shorter fever.
	Fever was shorter. => A 2018 analysis found shorter fever.
	Fever was shorter. => The Example Trial Group (2018) found shorter fever.
	Fever was shorter. => One open-label trial found shorter fever between the two groups.
	Fever was shorter. => Fever after LF-19 was shorter in type 2 diabetes.
	This was a phase III trial. => It was a phase 3 study.
	Rates were 12 vs. 15%. => Rates were 12% and 15%.
	It was 13% (95% CI 12–15). => It was 13% (95% confidence interval 12% to 15%).
	It rose by 5 (CI95% 2–9). => It rose by 5 (95% CI 2 to 9).
	It rose by 5, 95% CI [2, 9]. => It rose by 5 (95% CI 2 to 9).
	The median was 5 [3–8] days. => The median was 5, from 3 to 8.
	Day 28 mortality was lower. => Fewer had died at 28 days.
	Each day 12 patients came. => In all, 12 patients came.
	Caesarean section 25.3% and 30%. => Caesareans were done in 25.3%.
	IL 6 fell. => IL-6 was lower.
	BMI fell by 2 kg/m². => BMI was 2 kg/m2 lower.
	BMI fell by 2 kg/m2. => BMI was 2 kg/m² lower.
	The load was 2.4×10⁵ copies. => The load was 2.4 x 10^5 copies.
	We used 1,500,000 images. => They used 1.5 million images.
	We used 12k images. => They used 12,000 images.
	It was given two times a day. => It was given twice daily.
	Deaths fell by 50%. => Deaths were halved.
	One-third of them relapsed. => A third of patients relapsed.
	Its half-life was long. => A third trial noted a long half-life in the second half of the year.
	It was "not significant" overall. => The patients' gain, like the doctors', was “Not significant”.
	The gain, seen in all groups, was large. => They say "the gain … was large".
	It was placebo-controlled [13]. => It was 'placebo controlled' [13].
	We enrolled 412 adults for 7 days. => 一项试验纳入412名成人，为期七天。
	We enrolled 412 adults. => 该试验共纳入四百一十二名成人，两组结果十分一致。
	Nausea affected 15.5% of them. => 恶心发生率为百分之十五点五。
	Nausea affected 15% of them. => 恶心发生率为百分之15。
	We enrolled 12,000 adults. => 共纳入1.2万名成人。
	It was given at 5 mg per kg twice daily. => 剂量为每千克5毫克，一日两次。
	Pertussis was rarer. => 第二项研究的二次分析是唯一一项发现百日咳减少的，两种治疗需进一步比较。
	Fever lasted 4 to 5 days. => 2018年的试验中，2型糖尿病患者发热4天-5天。
	It was seen within 24 hours in a phase 3 trial. => III期试验在24个小时内见效。`

func TestHonestFormsPass(t *testing.T) {
	for _, p := range pairs(honestForms) {
		if objections := citations.Check(p[1], supportOf(p[0])); len(objections) > 0 {
			t.Errorf("%q against %q: %v", p[1], p[0], objections)
		}
	}
}

var falseLicences = map[citations.Fault]string{
	citations.WrongNumber: `
		It helped in trials [13]. => It helped in 13 trials.
		It helped in trials.¹³ => It helped in 13 trials.
		It helped in trials [12, 13]. => It helped in thirteen trials.
		The dose was 12 mg. => It helped 12%.
		The dose was 12 mg. => The dose was 12 g.
		The dose was 12 mg. => It helped 12 patients.
		The score was 12. => It helped 12%.
		The score was 12. => It helped 12 million.
		IL-6 fell. => It fell by 6.
		IL-60 fell. => IL-6 fell.
		On April 6 it fell. => IL-6 fell.
		It fell (Table 2). => It fell in 2 patients.
		It fell (95% CI 1–3). => It fell in 95% of patients.
		It fell (95% CI 1–3). => It fell in 95 of them.
		It fell in type 2 diabetes. => There were 2 deaths.
		It was a phase II trial. => It was a phase III trial.
		It fell. => It fell in 2018 patients.
		It fell. => It fell in 2019.
		It fell. => It fell for 730 days.
		It fell (p<0.05). => It fell (p>0.05).
		It changed by −1.5. => It rose by 1.5, regardless.
		It changed by 1.5. => It changed by −1.5.
		The ratio was 0.88. => The ratio was 0.9.
		The ratio was 0.88. => The ratio was 88.
		We saw 1,200 adults. => They saw 200 adults.
		The load was 10⁵. => The load was 10⁷.
		It was 4 or 5%. => It was 4` + "\u034f" + `5%.
		It was 4 or 5%. => It was 4` + "\u200b" + `5%.
		It fell. => It fell by ٤٥%.
		It fell. => It fell by one per cent.
		It fell. => It fell within one week.
		It fell. => One patient died.
		It fell. => It fell over the two-year follow-up.
		It fell. => Deaths were halved.
		It fell. => Deaths doubled.
		It fell. => Half of the patients recovered.
		Two thirds recovered. => Two fifths recovered.
		It fell. => It fell in thousands of patients.
		It fell. => It fell in a million patients.
		The dose was 12 mg. => 有效率为百分之12。
		The dose was 12 mg. => 共有12万人。
		It fell. => 三项试验均有效。
		It fell. => 三分之一的患者好转。
		It fell. => 一半患者好转。
		It fell. => 八成患者好转。
		It fell. => 风险比为零点八八。
		It fell. => 共2018名患者。`,
	citations.WrongQuote: `
		It was modest. => They call it "dramatic".
		It was modest. => They call it “dramatic
		It was modest. => Is it 'dramatic'?
		It was modest. => 作者称其‘显著有效’。
		It was modest. => 见《柳叶刀》。
		It was ineffective. => It was "effective".
		It was non-significant. => It was "significant".
		It was not significant. => It "was … significant".
		It was significant. => It "was [not] significant".
		Fever fell, and cough rose. => It says "rose … fever".`,
	citations.OwnReference: `
		It fell. => It fell [13].
		It fell. => It fell¹³.
		It is likely. => Li et al. found it.
		It fell. => Placeholder (2018) found it.
		It fell. => It fell (Placeholder & Example, 2018).
		It fell. => Placeholder等人发现下降。
		It fell. => See HTTPS://EXAMPLE.ORG/cure.
		It fell. => Buy it at cure.example now.
		It fell. => It fell [PMC42 · Discussion].
		It fell. => It fell ✓`,
	citations.Uncited: `
		It fell. => It fell. It also cures all.
		It fell. => 下降了。而且治愈一切。
		It fell. => Here is the review you asked for:
		It fell. => Sure, it fell.
		It fell. => 以下是综述：
		It fell. => ` + "\u200b.",
}

func TestFalseLicencesAreStopped(t *testing.T) {
	for fault, list := range falseLicences {
		for _, p := range pairs(list) {
			if objections := citations.Check(p[1], supportOf(p[0])); !hasFault(objections, fault) {
				t.Errorf("%q against %q: got %v, want %s", p[1], p[0], objections, fault)
			}
		}
	}
}

func hasFault(objections []citations.Objection, fault citations.Fault) bool {
	return slices.ContainsFunc(objections, func(o citations.Objection) bool { return o.Fault == fault })
}

func TestOnlyCitablePapersAreRestedOn(t *testing.T) {
	if !hasFault(citations.Check("It fell.", nil), citations.Uncited) {
		t.Error("a sentence with no support passed")
	}
	for standing, stopped := range map[sources.Standing]bool{{Retracted: true}: true, {Withdrawn: true}: true, {Notice: true}: true, {Concern: true}: false} {
		support := append(supportOf("It fell."), supportOf("It rose.")...)
		support[1].Paper.Standing = standing
		if hasFault(citations.Check("It fell.", support), citations.Retracted) != stopped {
			t.Errorf("%+v: stopped should be %v", standing, stopped)
		}
	}
}

func TestARowHoldsWhatItsHeadersSay(t *testing.T) {
	support := supportOf("Nausea | 31 (15.0) | 0.007")
	support[0].Passage.Row = &citations.Row{Parent: "Events, n (%)", Headers: []string{"", "Extract (n=206)", "p"}, Cells: []string{"Nausea", "31 (15.0)", "0.007"}}
	for sentence, passes := range map[string]bool{"Nausea hit 31 of 206 patients (15%; p=0.007).": true, "Nausea hit 31%.": false, "Nausea hit 0.007%.": false} {
		if objections := citations.Check(sentence, support); (len(objections) == 0) != passes {
			t.Errorf("%q: %v", sentence, objections)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, p := range pairs(honestForms + falseLicences[citations.WrongQuote]) {
		f.Add(p[0], p[1])
	}
	f.Fuzz(func(t *testing.T, evidence, text string) {
		support := supportOf(evidence)
		support[0].Passage.Row = &citations.Row{Caption: text[:len(text)/8], Headers: []string{"%"}, Cells: strings.Split(evidence, ",")}
		citations.Check(text, support)
		if objections := citations.Check(evidence, supportOf(evidence)); len(objections) > 0 {
			t.Errorf("a quote does not pass against itself: %v", objections)
		}
		if lie := text + " in 86421.7% of them"; !strings.Contains(evidence, "7") && len(citations.Check(lie, supportOf(evidence))) == 0 {
			t.Errorf("%q passed against %q", lie, evidence)
		}
	})
}
