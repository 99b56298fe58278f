// What each actor has yet to do, by priority, and its rehearsal when their turn comes.
#pragma once

#include "director/acting/commands.h"
#include "director/acting/duties.h"
#include "director/sweep.h"

namespace cueline::director {

/// An instruction interrupts those that are no more pressing, and they are taken up again after it.
enum class Priority : std::uint8_t { role, script, standing_order, direction };

/// A motion of the parse tree, from a share of its path on.
struct Drawn {
    std::size_t motion = 0;
    double done = 0;
};

struct Instruction {
    std::size_t actor = 0;
    Priority priority = Priority::script;
    std::variant<Drawn, Charge, grammar::Question, grammar::Ban, grammar::StandingOrder, Jotting> what;
    Improvisation origin;
    Bindings bindings;
    std::optional<std::size_t> follows;  ///< the line of dialogue before it

    bool is_pending = true;
    std::optional<std::size_t> last_task;
};

struct Watch {
    std::size_t actor = 0;
    grammar::StandingOrder order;
    Improvisation origin;
    std::vector<Entity> true_of;  ///< when last looked at
};

class Agenda {
public:
    explicit Agenda(Blackboard& board)
        : duties(board), board_(board), sweep_(board), queues_(board.players.size()) {}

    Duties duties;
    std::vector<Watch> watches;  ///< the standing orders in force

    /// To be done after all else that the actors have. With `at_once`, it need not wait for the batch to be
    /// settled.
    void append(std::vector<Instruction> instructions, bool at_once);

    /// To be done now, unless an actor is at something more pressing. Everything must be settled.
    void insert(std::vector<Instruction> instructions);

    /// A ban or a standing order comes into force.
    void adopt(const Instruction& instruction);

    /// Breaks off what the actor is doing, and forgets what they were to do.
    void dismiss(std::size_t actor);

    /// Rehearses for everyone who is free now, and settles the batch.
    void proceed() { work_through(false); }

    /// The same, but only for what has just been inserted.
    void proceed_with_calls() { work_through(true); }

    bool has_work(std::size_t actor) const { return !queues_[actor].pending.empty(); }
    bool is_free(std::size_t actor) const;
    bool has_work_for(std::size_t direction) const;

private:
    struct Queue {
        std::deque<std::size_t> pending;
        Priority doing = Priority::script;
        bool is_called = false;  ///< it goes on in this batch, though the actor is not free
    };

    std::vector<std::size_t> enrol(std::vector<Instruction> instructions);
    void suspend(std::size_t actor, double time);
    void clear_the_way(const grammar::Command& command, std::size_t actor);
    bool is_laid_over(const Instruction& instruction) const;
    bool is_ready(std::size_t actor) const;
    void rehearse(std::size_t number, bool overlaid);
    void obey(Instruction& instruction, bool overlaid);
    bool take_apart(const Instruction& instruction);
    void refuse(const Instruction& instruction, const std::string& why);
    void work_through(bool only_calls);
    void settle();

    Blackboard& board_;
    Sweep sweep_;
    std::deque<Instruction> instructions_;
    std::vector<Queue> queues_;
    std::map<std::size_t, std::size_t> instruction_for_;  ///< a drawn motion, if it has one
    std::vector<std::size_t> leaving_;                    ///< actors, at the end of this batch
};

}  // namespace cueline::director
