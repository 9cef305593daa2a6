class_name Trees
## Builds the roots of AnimationTrees. Wherever a node is expected, a clip's name will do.

const PLAYBACK = "parameters/playback"
const SWITCH = "parameters/Top/transition_request"
const REQUEST = "parameters/Top/request"


static func leaf(clip, properties = {}):
	if clip is AnimationNode:
		return clip
	return Build.with(AnimationNodeAnimation.new(), properties.merged({animation = clip}))


## A blend tree whose output is `top`, with its parameters under "parameters/Top".
static func over(top, inputs):
	var tree = AnimationNodeBlendTree.new()
	tree.add_node("Top", top)
	for index in inputs.size():
		tree.add_node("Input%d" % index, leaf(inputs[index]))
		tree.connect_node("Top", index, "Input%d" % index)
	tree.connect_node("output", 0, "Top")
	return tree


## A state machine that starts in the first of `states` and can travel between any two.
static func machine(states, fade = 0.0):
	var result = AnimationNodeStateMachine.new()
	for state in states:
		result.add_node(state, leaf(states[state]))
	for from in states:
		for to in states:
			if from != to:
				var link = Build.with(
					AnimationNodeStateMachineTransition.new(), {xfade_time = fade}
				)
				result.add_transition(from, to, link)
	var start = AnimationNodeStateMachineTransition.new()
	start.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	result.add_transition("Start", states.keys()[0], start)
	return result


static func one_shot(base, shot, properties = {}):
	return over(Build.with(AnimationNodeOneShot.new(), properties), [base, shot])


## A Transition. It plays nothing until SWITCH names one of `inputs`.
static func transition(inputs, fade = 0.0):
	var top = Build.with(AnimationNodeTransition.new(), {xfade_time = fade})
	for input in inputs:
		top.add_input(input)
	return over(top, inputs.values())


## A 1D or 2D blend space. `points` maps positions to nodes.
static func space(blend_space, points):
	for position in points:
		blend_space.add_blend_point(leaf(points[position]), position)
	return blend_space
