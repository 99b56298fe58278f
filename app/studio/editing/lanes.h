// A performance as a timeline shows it.
#pragma once

#include "app/studio/editing/presence.h"

namespace cueline::studio {

struct Block {
    enum class Kind : std::uint8_t { drawn, told, spoken, inserted, shot, mood };

    Kind kind = Kind::drawn;
    std::size_t lane = 0;
    int row = 0;  ///< steps that overlap lie one under another
    double start = 0;
    double end = 0;
    std::string id;  ///< of the stroke, direction or shot that it belongs to; of its actor, for a role's
    std::string label;
    std::string reason;   ///< for an inserted step, or a role's
    std::string problem;  ///< why it is in conflict
    const director::Step* step = nullptr;
    bool can_move = false;
    bool can_stretch = false;
    std::optional<scene::Color> color;  ///< if it is not its lane's
};

struct Lane {
    std::string id;  ///< an actor's
    std::string name;
    scene::Color color;
    int rows = 1;
};

struct CueArrow {
    struct End {
        std::size_t lane = 0;
        int row = 0;
        double time = 0;
    };
    std::string id;
    std::array<End, 2> ends;
    bool is_after = false;
    std::string problem;
};

struct KeyMark {
    std::string id;
    std::size_t lane = 0;
    double time = 0;
    std::string label;
};

struct MomentMark {
    std::size_t block = 0;  ///< into Lanes::blocks
    double time = 0;
    std::string name;
};

/// The time before an actor enters, or after they leave.
struct Absence {
    std::size_t lane = 0;
    Passage passage = Passage::entrance;
    double time = 0;        ///< of the passage; infinite for an entrance that never comes
    bool can_move = false;  ///< an exit that was told in words goes by those
};

/// It refers to the performance that it was made of.
struct Lanes {
    std::vector<Lane> lanes;  ///< the shots', each actor's, and each keyed prop's
    std::vector<Block> blocks;
    std::vector<CueArrow> cues;
    std::vector<KeyMark> keys;
    std::vector<MomentMark> moments;
    std::vector<Absence> absences;
};

Lanes lanes_of(const scene::Scene& scene, const director::Performance& performance);

/// When an entry first matters, if it is timed.
std::optional<double> time_of_entry(const scene::Scene& scene, const director::Performance& performance,
                                    const std::string& id);

}  // namespace cueline::studio
