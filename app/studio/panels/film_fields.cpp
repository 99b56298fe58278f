// The fields of cameras, shots and keys.
#include "app/studio/editing/edits.h"
#include "app/studio/editing/framing.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/editing/timing.h"
#include "app/studio/panels/sheet_writer.h"
#include "app/view/staging.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

namespace limits = scene::limits;
using director::Performance;
using scene::Scene;

Field::Choice subject_of(const Scene& scene, const Performance& performance, std::size_t number) {
    const director::StagedCamera& camera = performance.film.cameras[number];
    const auto* actor = std::get_if<director::StagedCamera::OnActor>(&camera.subject);
    const auto* prop = std::get_if<director::StagedCamera::OnProp>(&camera.subject);
    Field::Choice choice{{{tr("a fixed point"), ""}},
                         actor != nullptr  ? performance.stage[actor->actor].id
                         : prop != nullptr ? scene.props[prop->prop].id
                                           : ""};
    for (const scene::CastMember& member : std::span(performance.stage.cast).first(scene.actors.size()))
        choice.options.emplace_back(text_of(member.name), member.id);
    for (const scene::StagedProp& each : performance.stage.set.props)
        choice.options.emplace_back(text_of(each.name), each.id);
    choice.set = [number, point = rounded(view::resting_viewpoint(performance, number).target)](
                     Scene& changed, const std::string& id) {
        id.empty() ? aim_camera(changed, number, point) : aim_camera(changed, number, id);
    };
    return choice;
}

void describe_camera(Sheet& sheet, const Scene& scene, const Performance& performance, std::size_t number) {
    using scene::Camera;
    const Camera& camera = scene.cameras[number];
    SheetWriter writer(sheet, &Scene::cameras, camera);
    writer.add(&Camera::lens);
    writer.add(&Camera::look_at, subject_of(scene, performance, number));
    writer.add(tr("Height (m)"), Field::Number{camera.at.y(),
                                               -limits::prop_size,
                                               limits::prop_size,
                                               {},
                                               writer.setter([](Camera& each, std::optional<double> metres) {
                                                   each.at.y() = *metres;
                                               })});
    writer.add(&Camera::sensor);
    writer.add(&Camera::aspect, "16:9");
    writer.add(&Camera::name, camera.id);
    writer.add(tr("Move the camera to this view"),
               Field::Button{[number](Scene& changed, const Sight& sight) {
                   move_camera(changed, sight.performance.tree, number, sight.camera.eye());
                   if (sight.performance.film.cameras[number].subject.index() == 0)
                       aim_camera(changed, number, rounded(sight.camera.focus));
               }});
}

Field::Number time_field(const std::string& id, std::optional<double> time, const Performance& performance) {
    return {time, 0, limits::seconds, {}, [id, &performance](Scene& changed, std::optional<double> seconds) {
                put_at(changed, performance, id, *seconds);
            }};
}

/// A box that says what a shot or a key moves with. Unticked, it goes by the clock.
template <class Entry>
void add_anchoring(SheetWriter<Entry>& writer, scene::Moment Entry::* moment, const Entry& entry, double time,
                   const Performance& performance) {
    const auto* anchor = std::get_if<scene::Anchor>(&(entry.*moment));
    const auto step =
        std::ranges::find(performance.steps, anchor != nullptr ? anchor->of : "", &director::Step::source);
    if (anchor == nullptr) return;
    const QString what = step == performance.steps.end()
                             ? text_of(anchor->of)
                             : tr("%1's %2").arg(text_of(performance.stage.cast[step->actor].name),
                                                 step->text.empty() ? spoken(step->action) : tr("line"));
    writer.add(tr("Moves with %1").arg(what), Field::Flag{true, writer.setter([=](Entry& each, bool) {
                                                              each.*moment = std::round(time * 1e3) / 1e3;
                                                              each.delay = 0;
                                                          })},
               tr("Untick to keep it at this time. Dragging it on the timeline anchors it again"));
}

void describe(Sheet& sheet, const Scene& scene, const scene::Shot& shot, const Performance& performance) {
    using scene::Shot;
    sheet.title = tr("Shot %1").arg(*find_entry(scene.shots, shot.id) + 1);
    SheetWriter writer(sheet, &Scene::shots, shot);
    Field::Choice camera{
        {}, shot.camera, writer.setter([](Shot& each, const std::string& id) { each.camera = id; })};
    for (const director::StagedCamera& each : performance.film.cameras)
        camera.options.emplace_back(text_of(each.name), each.entry.id);
    writer.add(&Shot::camera, camera);
    const std::optional<double> time = time_of_entry(scene, performance, shot.id);
    writer.add(&Shot::start, time_field(shot.id, time, performance));
    add_anchoring(writer, &Shot::start, shot, time.value_or(0), performance);
    writer.add(&Shot::note);
    describe_camera(sheet, scene, performance, *find_entry(scene.cameras, shot.camera));
}

void describe(Sheet& sheet, const Scene& scene, const scene::Key& key, const Performance& performance) {
    using scene::Key;
    sheet.title = tr("Key: ") + (key.part ? spoken(name_of(*key.part)) : text_of(key.joint.value_or(key.of)));
    SheetWriter writer(sheet, &Scene::keys, key);
    const std::optional<double> time = time_of_entry(scene, performance, key.id);
    writer.add(&Key::at, time_field(key.id, time, performance));
    add_anchoring(writer, &Key::at, key, time.value_or(0), performance);
    writer.add(&Key::blend);
    writer.add(&Key::hold);
    if (key.part || key.joint) return;
    writer.add(&Key::scale);
    writer.add(&Key::visible,
               Field::Choice{{{tr("unchanged"), ""}, {tr("shown"), "shown"}, {tr("hidden"), "hidden"}},
                             !key.visible   ? ""
                             : *key.visible ? "shown"
                                            : "hidden",
                             writer.setter([](Key& each, const std::string& word) {
                                 each.visible = word.empty() ? std::nullopt : std::optional(word == "shown");
                             })});
}

}  // namespace

bool describe_film(Sheet& sheet, const Scene& scene, const Performance& performance, const std::string& id) {
    if (const auto camera = find_entry(scene.cameras, id)) {
        sheet.title = tr("Camera: ") + text_of(performance.film.cameras[*camera].name);
        describe_camera(sheet, scene, performance, *camera);
    }
    if (const scene::Shot* shot = entry_called(scene.shots, id)) describe(sheet, scene, *shot, performance);
    if (const scene::Key* key = entry_called(scene.keys, id)) describe(sheet, scene, *key, performance);
    return !sheet.title.isEmpty();
}

}  // namespace cueline::studio
