cueline_module(grammar USES cueline_scene)
cueline_embed(cueline_grammar cueline::grammar::built_in_rules sketch.rules)
cueline_embed(cueline_grammar cueline::grammar::english_rules english/english.grammar)
cueline_embed(cueline_grammar cueline::grammar::irregular_verbs english/irregular_verbs.txt)
