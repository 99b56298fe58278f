#pragma once

#include "director/load/assets.h"
#include "motionlib/formats/model_bytes.h"
#include "motionlib/formats/model_file.h"

/// Hands a model on as the importer does, and makes a clip and a character of it.
inline void use_model(cueline::motionlib::Model read) {
    using namespace cueline;
    const motionlib::Model model = checked(std::move(read));
    director::Assets assets({});
    const director::Assets::Source source{
        std::make_shared<const motionlib::Model>(motionlib::model_from(bytes_of(model)))};
    if (!model.recordings.empty()) assets.clip(source, 0);
    assets.character(source, scene::standard_height);
}
