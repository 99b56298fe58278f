find_package(pugixml REQUIRED)
find_path(CUELINE_WORDNET index.verb PATHS /usr/share /usr/local/share PATH_SUFFIXES wordnet WordNet-3.0/dict REQUIRED
    DOC "The folder of WordNet's files, where they are when Cueline runs")

cueline_module(grammar USES cueline_scene)
target_link_libraries(cueline_grammar PRIVATE pugixml::pugixml)
target_compile_definitions(cueline_grammar PRIVATE CUELINE_WORDNET="${CUELINE_WORDNET}")
cueline_embed(cueline_grammar cueline::grammar::built_in_rules sketch.rules)
cueline_embed(cueline_grammar cueline::grammar::english_rules english/english.grammar)
cueline_embed(cueline_grammar cueline::grammar::irregular_verbs english/irregular_verbs.txt)
