// Finds actors who would run into each other, or into a prop that moves, and has one of them give way.
#pragma once

#include <map>

#include "director/blackboard.h"

namespace cueline::director {

class Sweep {
public:
    explicit Sweep(Blackboard& board) : board_(board) {}

    /// Looks at the take as last baked. Returns whether it has changed the board. If not, it warns of what
    /// it could not put right.
    bool give_way();

private:
    struct Mover;
    struct Clash;

    std::vector<Mover> trace_movers() const;
    bool settle(const Clash& clash);
    void hold_back(const Mover& mover, const Task& task, const Mover& other, const Task& for_task);
    bool detour(const Clash& clash, const Mover& mover, const Task& task, const Mover& other);
    bool split(const Clash& clash, const Mover& mover, const Task& task, const Task& for_task);

    Blackboard& board_;
    int rounds_ = 0;
    std::map<std::pair<std::size_t, std::size_t>, int> attempts_;  ///< by the turns of two tasks
    std::vector<std::function<void()>> insertions_;                ///< put off until no task is pointed to
};

}  // namespace cueline::director
