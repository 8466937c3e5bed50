package topic_test

import "testing"

func TestOneQuestionPutInManyWays(t *testing.T) {
	for want, questions := range map[string][]string{
		"zinc||gout|": {
			"What are the results of randomized controlled trials (RCTs) on the use of zinc for preventing gout?",
			"Are there any systematic reviews that have investigated the relationship between zinc and gout?",
			"Can meta-analyses provide insight into the effectiveness of zinc in preventing gout?",
			"What do randomised trials say about zinc for gout?",
			"Has anyone investigated whether zinc prevents gout?",
			"I'm writing a grant and need to know if zinc prevents gout",
			"What is the efficacy of zinc for gout?",
			"What is the role of zinc in the prevention of gout?",
			"How effective is zinc in treating gout?",
			"Do people who take zinc have less gout?",
			"Can gout be prevented with zinc?",
		},
		"zinc||pain|children gout": {
			"In children with gout, does zinc reduce pain?",
			"For children with gout, what is the effect of zinc on pain?",
			"Among children with gout, has anyone tested whether zinc reduces pain?",
			"What are the benefits of zinc for pain in children with gout?",
		},
		"zinc|iron|gout|": {"Which is better for gout, zinc or iron?"},
	} {
		for _, question := range questions {
			if got := shape(question); got != want {
				t.Errorf("%s is read as %s, want %s", question, got, want)
			}
		}
	}
}

func TestAnOpeningThatIsAskedAboutStays(t *testing.T) {
	for question, want := range map[string]string{
		"Do systematic reviews reduce waste?":           "systematic reviews||waste|",
		"Can ultrasound tell whether gout will last?":   "ultrasound gout last|||",
		"Does zinc affect whether wounds heal?":         "zinc||wounds heal|",
		"What is the effect of zinc for gout, on pain?": "zinc gout||pain|",
	} {
		if got := shape(question); got != want {
			t.Errorf("%s is read as %s, want %s", question, got, want)
		}
	}
}
