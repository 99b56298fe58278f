// Finds actors who would run into each other, or into a prop that moves, and has one of them give way.
#pragma once

#include <map>

#include "director/blackboard.h"

namespace cueline::director {

class Sweep {
public:
    explicit Sweep(Blackboard& board) : board_(board), traces_(board.players.size() + board.changes.size()) {}

    /// Looks at the batch as last baked. Only its own tasks give way. Returns whether it has changed the
    /// board. If not, it warns of what it could not put right.
    bool give_way();

    /// What an actor does from then on has changed.
    void forget(std::size_t actor, double time);

private:
    struct Mover;
    struct Clash;

    std::vector<Mover> trace_movers();
    std::vector<Clash> find_clashes(const std::vector<Mover>& movers) const;
    bool is_settled(const Task& task) const { return task.id < board_.settled.tasks.size(); }
    bool settle(const Clash& clash);
    void hold_back(const Mover& mover, const Task& task, const Mover& other, const Task& for_task);
    bool detour(const Clash& clash, const Mover& mover, const Task& task, const Mover& other);
    bool split(const Clash& clash, const Mover& mover, const Task& task, const Task& for_task);

    Blackboard& board_;
    int rounds_ = 0;                                 ///< in this batch
    double interval_ = 0;                            ///< seconds between looks
    std::vector<std::vector<scene::Block>> traces_;  ///< of each actor and then each prop, at each look
    std::map<std::pair<std::size_t, std::size_t>, int> attempts_;  ///< by the turns of two tasks
    std::vector<std::function<void()>> insertions_;                ///< put off until no task is pointed to
};

}  // namespace cueline::director
