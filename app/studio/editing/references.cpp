#include "app/studio/editing/references.h"

#include "app/studio/editing/copy_notes.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

void redirect_id(std::optional<std::string>& id, const Redirection& follow) {
    if (id && !follow(*id)) id.reset();
}

template <class Items, class Keeps>
void keep_those(Items& items, Keeps keeps) {
    for (auto item = items.begin(); item != items.end();)
        item = keeps(*item) ? std::next(item) : items.erase(item);
}

void redirect_vetoes(std::vector<scene::Veto>& vetoes, const Redirection& follow) {
    keep_those(vetoes, [&](scene::Veto& veto) { return veto.target.empty() || follow(veto.target); });
}

/// False if it is left with neither an anchor nor a time.
bool redirect_moment(scene::Moment& moment, const Redirection& follow) {
    auto* anchor = std::get_if<scene::Anchor>(&moment);
    if (anchor == nullptr) return true;
    const std::optional<double> time =
        scene::number_in(copy_note::take(anchor->foreign, copy_note::time).value_or(""));
    if (follow(anchor->of)) return true;
    moment = time.value_or(0);
    return time.has_value();
}

void redirect_moment(std::optional<scene::Moment>& moment, const Redirection& follow) {
    if (moment && !redirect_moment(*moment, follow)) moment.reset();
}

}  // namespace

bool redirect(scene::Actor& actor, const Redirection& follow) {
    if (actor.starts.on && !follow(*actor.starts.on)) actor.starts.on = actor.starts.posture = std::nullopt;
    keep_those(actor.starts.holding, follow);
    redirect_moment(actor.enters, follow);
    redirect_moment(actor.leaves, follow);
    return true;
}

bool redirect(scene::Prop& prop, const Redirection& follow) {
    keep_those(prop.state, [&](auto& entry) {
        auto* id = std::get_if<std::string>(&entry.second);
        return id == nullptr || follow(*id);
    });
    return true;
}

bool redirect(scene::Crowd& crowd, const Redirection& follow) {
    redirect_id(crowd.watches, follow);
    return true;
}

bool redirect(scene::Stroke& stroke, const Redirection& follow) {
    redirect_id(stroke.actor, follow);
    redirect_id(stroke.target, follow);
    if (stroke.on && !follow(stroke.on->anchor.of)) stroke.on.reset(), stroke.when.reset();
    redirect_vetoes(stroke.forbid, follow);
    return !stroke.joins ||
           std::ranges::all_of(*stroke.joins, [&](scene::Anchor& end) { return follow(end.of); });
}

bool redirect(scene::Direction& direction, const Redirection& follow) {
    redirect_id(direction.actor, follow);
    redirect_moment(direction.at, follow);
    redirect_vetoes(direction.forbid, follow);
    return true;
}

bool redirect(scene::Camera& camera, const Redirection& follow) {
    auto* subject = camera.look_at ? std::get_if<std::string>(&*camera.look_at) : nullptr;
    if (subject != nullptr && !follow(*subject)) camera.look_at.reset();
    return true;
}

bool redirect(scene::Shot& shot, const Redirection& follow) {
    redirect_moment(shot.start, follow);
    if (!shot.frame) return follow(shot.camera);
    scene::ShotFrame& frame = *shot.frame;
    const bool had_subjects = !frame.of.empty();
    keep_those(frame.of, follow);
    redirect_id(frame.over, follow);
    redirect_id(frame.toward, follow);
    // Others may be anchored to it, so with nobody left it stays, as a shot of whoever is acting.
    if (had_subjects && frame.of.empty()) frame.looks.reset();
    return true;
}

bool redirect(scene::Key& key, const Redirection& follow) {
    redirect_moment(key.at, follow);
    return follow(key.of);
}

bool redirect(scene::Panel& panel, const Redirection& follow) {
    return redirect_moment(panel.at, follow);
}

}  // namespace cueline::studio
