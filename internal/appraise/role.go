package appraise

import "litreview/sources"

// roles gives each sentence of a paragraph its role, from its cues and its place.
func roles(cues []cue, at Place, heading cue) []Role {
	if at.Abstract {
		if from, to := stagesUnder(at, heading); from != to {
			return abstractRoles(cues, from, to)
		}
	}
	rule := ruleFor(at, heading)
	all := make([]Role, len(cues))
	var before Role
	for i, c := range cues {
		all[i] = rule(c, before)
		before = all[i]
	}
	return all
}

// A rule gives a sentence its role, knowing that of the sentence before, if there is one.
type rule func(c cue, before Role) Role

func ruleFor(at Place, heading cue) rule {
	switch {
	case heading.has(paperwork), at.Kind == sources.Methods && at.Abstract:
		return func(cue, Role) Role { return Method }
	case heading.has(weakness) && heading.has(strength) && at.Kind != sources.Results:
		return inStrengthsAndLimitations
	case at.Kind == sources.Limitations, heading.has(weakness) && at.Kind != sources.Results:
		return inLimitations
	case at.Kind == sources.Results:
		return inResults
	case at.Kind == sources.Methods:
		return inMethods
	case at.Kind == sources.Conclusion, at.Abstract && at.Kind == sources.Discussion:
		return inConclusion
	case at.Kind == sources.Discussion:
		return inDiscussion
	case at.Kind == sources.Introduction, heading.has(othersWork):
		return inIntroduction
	}
	return inUnknown
}

func inIntroduction(c cue, before Role) Role {
	switch {
	case c.has(othersWork):
		return Background
	case c.has(aim):
		return Method
	case c.has(citation) && !c.has(ownWork):
		return Background
	case c.has(ownFinding) && (c.has(ownWork) || before != Background) && !c.has(recalled|citation):
		return Result
	case c.has(measuredGain) && (before == Result || before == Method) && !c.has(citation),
		c.has(beatsRival) && c.has(number) && !c.has(citation|generality|speculation):
		return Result
	case c.has(ownWork) && c.has(procedure):
		return Method
	}
	return Background
}

func inMethods(c cue, _ Role) Role {
	switch {
	case c.has(othersWork) && c.has(observation|citation) && !c.has(procedure|ownWork):
		return Background
	case c.has(procedure | aim | citation | planning):
		return Method
	case c.has(ownFinding), c.has(statistic) && c.has(observation) && c.has(comparison):
		return Result
	}
	return Method
}

func inResults(c cue, _ Role) Role {
	finding := c.has(observation | statistic | ownFinding)
	switch {
	case c.has(othersWork) && c.has(citation) && !c.has(ownWork|statistic|agreement|display):
		return Background
	case c.has(assumption) && !c.has(observation|comparison):
		return Method
	case finding:
		return Result
	case c.has(flow) && !c.has(harm), c.has(display|aim|planning|paperwork) && !c.has(quantity|measuredGain):
		return Method
	case c.has(procedure) && !c.has(comparison|number|harm), c.has(instrument) && !c.has(comparison):
		return Method
	case c.has(speculation|outlook) && !c.has(quantity):
		return Background
	}
	return Result
}

func inDiscussion(c cue, before Role) Role {
	foreign := c.has(othersWork | citation)
	switch {
	case c.has(weakness) && !foreign:
		return Limitation
	case c.has(aim) && !c.has(observation|ownFinding):
		return Method
	case c.has(ownFinding) && !c.has(recalled) && (c.has(ownWork) || !foreign && before != Background):
		return Result
	case foreign, c.has(outlook | generality):
		return Background
	case before == Limitation && !c.has(statistic|strength):
		return Limitation
	case c.has(speculation):
		return Background
	case c.has(observation|statistic) && !c.has(recalled) && (c.has(ownWork|display) || before != Background):
		return Result
	case c.has(procedure) && c.has(ownWork):
		return Method
	}
	return Background
}

func inConclusion(c cue, _ Role) Role {
	finding := c.has(ownFinding | statistic)
	switch {
	case c.has(weakness) && !finding && !c.has(observation):
		return Limitation
	case c.has(othersWork|citation) && !finding && !c.has(ownWork|agreement):
		return Background
	case finding, c.has(observation | verdict):
		return Result
	case c.has(outlook | generality):
		return Background
	case c.has(aim | planning | paperwork), c.has(procedure) && c.has(ownWork):
		return Method
	}
	return Result
}

func inLimitations(c cue, _ Role) Role {
	switch {
	case c.has(weakness):
		return Limitation
	case c.has(strength):
		return Method
	case c.has(othersWork) && !c.has(ownWork):
		return Background
	}
	return Limitation
}

// inStrengthsAndLimitations takes a sentence for a strength until the paragraph turns to weaknesses.
func inStrengthsAndLimitations(c cue, before Role) Role {
	if before != Limitation && !c.has(weakness|admission) {
		return Method
	}
	return inLimitations(c, before)
}

// inUnknown reads an appendix, or a section whose heading does not say its job.
func inUnknown(c cue, before Role) Role {
	foreign := c.has(othersWork | citation)
	switch {
	case c.has(weakness) && !foreign:
		return Limitation
	case c.has(aim | planning | paperwork):
		return Method
	case c.has(ownFinding) && !c.has(othersWork):
		return Result
	case foreign && !c.has(ownWork|procedure|display), c.has(generality):
		return Background
	case c.has(statistic | measuredGain), c.has(observation) && !c.has(speculation) && (before != Background || c.has(quantity)):
		return Result
	case c.has(procedure | flow | ownWork | display):
		return Method
	case c.has(speculation | outlook):
		return Background
	case before == Background, before == Result && c.has(quantity|comparison|pointsBack):
		return before
	}
	return Method
}
