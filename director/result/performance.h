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

/// A time for which an actor is in one mood.
struct MoodSpan : motionlib::Span {
    ActionId mood;
    std::string source;  ///< the id of the stroke, the direction or the actor that sets it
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
    std::vector<std::vector<MoodSpan>> moods;      ///< for each actor, end to end from time 0 on for ever
    Take take;
    Film film;
    scene::Diagnostics diagnostics;  ///< the parser's, then the director's

    std::vector<std::optional<double>> panel_times;  ///< one for each panel; none if its moment never came

    /// Whether the step stands for all that a crowd does while it is going nowhere.
    bool is_a_pastime(const Step& step) const { return stage[step.actor].is_extra() && step.node == 0; }

    ActionId mood_at(std::size_t actor, double time) const {
        const std::vector<MoodSpan>& spans = moods[actor];
        return std::ranges::upper_bound(spans.begin(), spans.end() - 1, time, {}, &MoodSpan::end)->mood;
    }

    scene::Generator generator_of(const Step& step) const { return stage[step.what].motion.generator; }
};

}  // namespace cueline::director
