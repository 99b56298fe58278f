// Everything that is derived from a scene.
#pragma once

#include "director/load/casting.h"
#include "director/result/film.h"
#include "director/result/step.h"
#include "director/result/take.h"
#include "grammar/parse_tree.h"

namespace cueline::director {

/// When a cue's two anchors are passed, in seconds.
struct CueTimes {
    double first = 0;
    double second = 0;
    bool dropped = false;  ///< it does not hold, and a diagnostic says why
};

/// Where and how an actor is left.
struct Ending {
    scene::Mark mark;
    PostureId posture = scene::standing;
    std::array<std::optional<PropId>, 2> holding;  ///< in the left hand and the right
};

/// What became of a direction.
struct Outcome {
    std::optional<double> given;  ///< seconds; none if its moment never came
    double begun = 0;
    double done = 0;
    struct Reply {
        ActorId actor;
        std::string text;
    };
    std::vector<Reply> replies;
    bool is_refused = false;  ///< it has changed nothing
};

struct Performance {
    scene::Stage stage;
    std::vector<ShelvedClip> clips;
    grammar::ParseTree tree;
    std::vector<Step> steps;                       ///< by start time; a crowd has only its leader's
    std::vector<CueTimes> cues;                    ///< one for each of the tree's
    std::vector<Ending> endings;                   ///< one for each actor
    std::vector<Outcome> outcomes;                 ///< one for each direction
    std::vector<std::optional<double>> key_times;  ///< one for each key; none if its moment never came
    Take take;
    Film film;
    scene::Diagnostics diagnostics;  ///< the parser's, then the director's

    /// Whether the step stands for all that a crowd does while it is going nowhere.
    bool is_a_pastime(const Step& step) const { return stage[step.actor].is_extra() && step.node == 0; }

    scene::Generator generator_of(const Step& step) const { return stage[step.what].motion.generator; }
};

}  // namespace cueline::director
