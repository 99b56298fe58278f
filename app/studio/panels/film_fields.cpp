// The fields of cameras, shots and keys.
#include "app/studio/editing/camera_keys.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/framing.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/naming.h"
#include "app/studio/editing/posing.h"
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

std::string name_of_key(const scene::CameraKey& key) {
    return QString("%1 s").arg(key.time).toStdString();
}

void describe_camera(Sheet& sheet, const Scene& scene, const Performance& performance, std::size_t number) {
    using scene::Camera;
    const Camera& camera = scene.cameras[number];
    SheetWriter writer(sheet, &Scene::cameras, camera);
    writer.add(&Camera::lens);
    writer.add(&Camera::look_at, subject_of(scene, performance, number));
    describe_viewpoint(sheet, performance, number);
    writer.add(&Camera::roll);
    writer.add(&Camera::zoom);
    if (!std::holds_alternative<Vec3>(performance.film.cameras[number].subject)) writer.add(&Camera::lag);
    writer.add(&Camera::handheld);
    writer.add(&Camera::sensor);
    writer.add(&Camera::aspect, "16:9");
    writer.add(&Camera::name, camera.id);
    writer.add(tr("Move the camera to this view"),
               Field::Button{[number](Scene& changed, const Sight& sight) {
                   move_camera(changed, sight.performance.tree, number, sight.camera.in_perspective().eye());
                   if (sight.performance.film.cameras[number].subject.index() == 0)
                       aim_camera(changed, number, rounded(sight.camera.focus));
               }});
    writer.add(
        tr("Key this view at the playhead"),
        Field::Button{[number](Scene& changed, const Sight& sight) { key_camera(changed, sight, number); }},
        tr("The camera moves through its keys in each of its shots. On a key, orbiting moves that key "
           "alone"));
    if (camera.keys.empty()) return;
    Field::Checklist keys{{}, writer.setter([](Camera& each, const Field::Checklist::Item& item) {
                              std::erase_if(each.keys, [&](const scene::CameraKey& key) {
                                  return name_of_key(key) == item.first;
                              });
                          })};
    for (const scene::CameraKey& key : camera.keys) keys.items.emplace_back(name_of_key(key), true);
    writer.add(tr("Keys"), keys, tr("Untick one to delete it"));
}

Field::Number time_field(const std::string& id, std::optional<double> time, const Performance& performance) {
    return {time, 0, limits::seconds, {}, [id, &performance](Scene& changed, std::optional<double> seconds) {
                put_at(changed, performance, id, *seconds);
            }};
}

/// A box that says what a shot or a key moves with. Unticked, it goes by the clock.
template <class Entry>
void add_anchoring(SheetWriter<Entry>& writer, scene::Moment Entry::* moment, const Entry& entry, double time,
                   const Scene& scene, const Performance& performance) {
    const auto* anchor = std::get_if<scene::Anchor>(&(entry.*moment));
    if (anchor == nullptr) return;
    const QString what = text_of(name_of_entry(scene, performance, anchor->of));
    writer.add(tr("Moves with %1").arg(anchor->moment ? what + ": " + spoken(*anchor->moment) : what),
               Field::Flag{true, writer.setter([=](Entry& each, bool) {
                               each.*moment = std::round(time * 1e3) / 1e3;
                               each.delay = 0;
                           })},
               tr("Untick to keep it at this time. Dragging it on the timeline anchors it again"));
}

void describe(Sheet& sheet, const Scene& scene, const scene::Shot& shot, const Performance& performance) {
    using scene::Shot;
    sheet.title = text_of(capitalised(name_of_entry(scene, performance, shot.id)));
    SheetWriter writer(sheet, &Scene::shots, shot);
    Field::Choice camera{
        {}, shot.camera, writer.setter([](Shot& each, const std::string& id) { each.camera = id; })};
    for (const scene::Camera& each : scene.cameras)
        camera.options.emplace_back(text_of(each.name.value_or(each.id)), each.id);
    if (!shot.frame) writer.add(&Shot::camera, camera);
    const std::optional<double> time = time_of_entry(scene, performance, shot.id);
    writer.add(&Shot::start, time_field(shot.id, time, performance));
    add_anchoring(writer, &Shot::start, shot, time.value_or(0), scene, performance);
    writer.add(&Shot::note);
    if (shot.frame) return describe_frame(sheet, scene, performance, shot);
    describe_camera(sheet, scene, performance, *find_entry(scene.cameras, shot.camera));
}

void describe(Sheet& sheet, const Scene& scene, const scene::Key& key, const Performance& performance) {
    using scene::Key;
    sheet.title = text_of(capitalised(name_of_entry(scene, performance, key.id)));
    SheetWriter writer(sheet, &Scene::keys, key);
    const std::optional<double> time = time_of_entry(scene, performance, key.id);
    writer.add(&Key::at, time_field(key.id, time, performance));
    add_anchoring(writer, &Key::at, key, time.value_or(0), scene, performance);
    writer.add(&Key::blend);
    writer.add(&Key::hold);
    if (find_actor(scene, key.of)) return;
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
