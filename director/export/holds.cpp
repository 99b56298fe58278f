#include "director/export/holds.h"

#include "motionlib/body/sockets.h"

namespace cueline::director {

std::vector<Hold> holds_of(const Take& take, std::size_t prop) {
    std::vector<Hold> holds;
    for (const Attachment& each : take.attachments(prop)) {
        const Hold next{each.parent, each.mount.socket,
                        motionlib::socket_joint(each.mount.socket, each.mount.side), each.from, each.until};
        if (!holds.empty() && holds.back().until >= next.from) {
            Hold& last = holds.back();
            const bool goes_on =
                last.actor == next.actor && last.socket == next.socket && last.joint == next.joint;
            last.until = goes_on ? next.until : next.from;
            if (goes_on) continue;
        }
        holds.push_back(next);
    }
    std::erase_if(holds, [](const Hold& hold) { return hold.until <= hold.from; });
    return holds;
}

}  // namespace cueline::director
