cueline_module(scene USES nlohmann_json::nlohmann_json)
