// How one who is in a mood looks, stands, talks and walks. docs/acting.md describes the file that this is
// read from. A mood is also an action of the same name, which takes no time and sets it.
#pragma once

#include "scene/action.h"
#include "scene/gait_style.h"

namespace cueline::scene {

/// A pose that goes with talk, or with waiting.
struct Mannerism {
    BodyPose pose;
    /// The wrists come from this far off to strike the pose, and the head goes to and fro by this much.
    BodyPose swing;
    std::vector<std::string> words;  ///< that call for it; "?" stands for a question
    bool aims = false;               ///< it is turned toward the listener
};

struct Mood {
    std::vector<Excerpt> adjectives;  ///< in the notation of english.grammar
    std::vector<Excerpt> adverbs;
    Color color;

    Face face;
    BodyPose pose;
    BodyPose sway;       ///< to and fro, for as long as it lasts
    double period = 4;   ///< seconds
    double carried = 0;  ///< how far the arms keep their pose while the actor walks or sits
    double settles =
        1;  ///< the share of the arms' pose, and of the parted lips, that outlasts the first seconds
    GaitStyle gait;

    // Multiples of the usual.
    double eye_contact = 1;
    double blinks = 1;
    double nods = 1;
    double size = 1;  ///< of gestures
    double pace = 1;
    double pitch = 1;  ///< of the voice
    double melody = 1;
    double volume = 1;

    std::vector<Mannerism> beats;     ///< on stressed words; with none, the neutral mood's are used
    std::vector<Mannerism> gestures;  ///< for particular words, ahead of the neutral mood's
    std::vector<Mannerism> stances;   ///< for long waits
};

}  // namespace cueline::scene
