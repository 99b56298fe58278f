#include "director/film/frame_solver.h"

#include <numeric>

#include "scene/easing.h"
#include "scene/limits.h"
#include "scene/polygon.h"

namespace cueline::director::filming {
namespace {

using scene::radians;
using scene::ShotAngle;
using scene::ShotFrame;
using scene::ShotMove;
using scene::ShotView;

constexpr double half_sensor = 18;                      // millimetres
constexpr std::array usual_lenses{26, 32, 45, 65, 85};  // for each size
constexpr double widest_easy_lens = 20;                 // beyond which margins are given up first
constexpr double widest_lens = 12;
constexpr std::array degrees_off_the_line{14, 34, 90, 150};  // for each view
constexpr int bearings = 24;
constexpr std::size_t most_checks = 24;  // instants at which a place is tried

constexpr double shortest_journey = 1.2;  // metres
constexpr double talking_range = 5;
constexpr double wall_clearance = 0.3;
constexpr double lowest_eye = 0.3;
constexpr double highest_eye_indoors = scene::wall_height - 0.25;
constexpr double dolly_reach = 1.5;  // the far end of a push over its near end
constexpr double zoom_reach = 1.8;
constexpr double lead_room = 0.3;          // of half the picture's width
constexpr double operators_inertia = 0.3;  // seconds

/// What each fault costs if it lasts all through the shot.
namespace price {
constexpr double collision = 60;
constexpr double hidden_face = 20;
constexpr double side_that_was_asked = 8;
constexpr double no_shoulder = 6;
constexpr double side_of_the_last_shot = 3;
constexpr double another_room = 3;
constexpr double jump_cut = 1.5;
constexpr double thin_edge = 1.5;
constexpr double clutter = 0.3;     // for each ninth of the picture
constexpr double wrong_size = 1.6;  // for each factor of e
constexpr double wide_lens = 0.7;
constexpr double pan = 0.12;
constexpr double track = 0.35;
}  // namespace price

/// A place for the camera, before it is measured.
struct Placement {
    double cost = 0;      ///< of being unusual
    double bearing = 0;   ///< from the subject; over a shoulder, a signed multiple of the usual offset
    double nearness = 1;  ///< a share of the usual distance
    double rise = 0;      ///< metres above the usual height
    ShotMove move = ShotMove::still;
    bool is_over = false;
};

/// A Gaussian blur that leaves a steady motion as it is, right to its ends.
std::vector<Vec3> steadied(const std::vector<Vec3>& points, double sigma) {
    const auto last = std::ssize(points) - 1;
    const auto reach = std::min(std::ptrdiff_t(std::ceil(2.5 * sigma)), last);
    const auto mirrored = [&](std::ptrdiff_t i) -> Vec3 {
        if (i < 0) return 2 * points.front() - points[-i];
        return i > last ? Vec3(2 * points.back() - points[2 * last - i]) : points[i];
    };
    std::vector<Vec3> result;
    for (std::ptrdiff_t i = 0; i <= last; ++i) {
        Vec3 sum = Vec3::Zero();
        double total = 0;
        for (std::ptrdiff_t step = -reach; step <= reach; ++step) {
            const double weight = std::exp(-0.5 * std::pow(double(step) / sigma, 2));
            sum += weight * mirrored(i + step);
            total += weight;
        }
        result.emplace_back(sum / total);
    }
    return result;
}

/// Metres from a place in a room to its outline, along a level unit vector.
double distance_to_wall(const scene::Room& room, const Vec3& from, const Vec3& way) {
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; i < room.outline.size(); ++i) {
        const Vec3 corner = scene::level(scene::raised(room.outline[i]) - from);
        const Vec3 edge = scene::raised(room.outline[(i + 1) % room.outline.size()] - room.outline[i]);
        const double slant = way.cross(edge).y();
        if (std::abs(slant) < 1e-9) continue;
        const double share = corner.cross(way).y() / slant;
        const double distance = corner.cross(edge).y() / slant;
        if (share >= 0 && share <= 1 && distance > 0)
            nearest = std::min(nearest, distance - wall_clearance * edge.norm() / std::abs(slant));
    }
    return nearest;
}

double angle_between(const Vec3& a, const Vec3& b) {
    return std::atan2(a.cross(b).norm(), a.dot(b));
}

class FrameSolver {
public:
    FrameSolver(const ShotFrame& frame, Blocking& blocking, std::vector<Entity> subjects,
                const std::optional<Viewpoint>& before)
        : frame_(frame),
          blocking_(blocking),
          set_(blocking.performance().stage.set),
          subjects_(std::move(subjects)),
          before_(before),
          last_(blocking.size() - 1),
          layout_(layout_for(frame.size,
                             std::ranges::count(subjects_, Entity::Sort::actor, &Entity::sort) > 0,
                             frame.aspect.value_or(usual_aspect))),
          usual_spread_(half_sensor / frame.lens.value_or(usual_lenses.at(scene::index(frame.size)))),
          over_(entity_called(frame.over)) {
        const std::size_t count = std::min(blocking.size(), most_checks);
        for (std::size_t i = 0; i < count; ++i) checks_.push_back(i * last_ / (count - 1));
        survey_subjects();
        weigh_instants();
        find_the_line();
    }

    SolvedFrame run() {
        std::vector<Placement> placements = all_placements();
        std::ranges::stable_sort(placements, {}, &Placement::cost);
        Placement best = placements.front();
        double least = HUGE_VAL;
        for (const Placement& each : placements) {
            if (each.cost >= least) break;
            if (const double cost = cost_of(each, least); cost < least) least = cost, best = each;
        }
        return finish(best, least);
    }

private:
    std::optional<Entity> entity_called(const std::optional<std::string>& id) const {
        const std::vector<Entity> all =
            id ? entities_called(blocking_.performance().stage, *id) : std::vector<Entity>();
        return all.empty() || all.front() == subjects_.front() ? std::nullopt : std::optional(all.front());
    }

    std::size_t people() const {
        return std::size_t(std::ranges::count(subjects_, Entity::Sort::actor, &Entity::sort));
    }

    double instants_in(double seconds) const {
        return seconds * double(last_) / std::max(blocking_.span().end - blocking_.span().start, 0.1);
    }

    /// The camera is in the room where the subject is for longest. While they are in another, it waits on the
    /// door.
    void survey_subjects() {
        std::vector<const scene::Room*> rooms;
        for (std::size_t i = 0; i <= last_; ++i)
            rooms.push_back(room_around(set_, blocking_.place_of(subjects_.front(), i)));
        room_ = rooms[std::ranges::max(checks_, {},
                                       [&](std::size_t i) { return std::ranges::count(rooms, rooms[i]); })];
        auto shown = std::size_t(std::ranges::find(rooms, room_) - rooms.begin());
        std::vector<Vec3> centres;
        for (std::size_t i = 0; i <= last_; ++i) {
            if (rooms[i] == room_) shown = i;
            Portrait& portrait =
                portraits_.emplace_back(portrait_of(blocking_, shown, subjects_, frame_.size));
            if (shown != i) portrait.landmarks.clear();
            centres.push_back(portrait.centre);
            leads_.push_back(blocking_.place_of(subjects_.front(), shown));
            if (over_ && blocking_.is_present(*over_, i))
                portrait.outline.push_back({blocking_.place_of(*over_, i), 0});
            std::ranges::copy(portrait.outline, std::back_inserter(whole_outline_));
            middle_ += portrait.centre / double(last_ + 1);
            lead_ += leads_.back() / double(last_ + 1);
        }
        centres_ = steadied(centres, instants_in(2 * operators_inertia));
        for (const Vec3& each : leads_) wander_ = std::max(wander_, (each - lead_).norm());
        for (const Vec3& each : centres) wander_ = std::max(wander_, (each - middle_).norm());
        floor_ = set_.floor_at(lead_ - 0.4 * Vec3::UnitY());
    }

    /// The picture that is cut to counts twice, and a moment such as a blow's contact far more.
    void weigh_instants() {
        weights_.assign(checks_.size(), 1);
        weights_.front() = 2;
        const motionlib::Span span = blocking_.span();
        for (const Step& step : blocking_.performance().steps) {
            if (step.moments.empty() || step.is_inserted() ||
                grammar::entity_of(step.actor) != subjects_.front())
                continue;
            for (const auto& [name, time] : step.moments) {
                if (time < span.start || time > span.end) continue;
                weights_[std::size_t(std::lround(scene::ramp(time, span.start, span.end) *
                                                 double(checks_.size() - 1)))] = double(checks_.size()) / 2;
            }
        }
        const double total = std::accumulate(weights_.begin(), weights_.end(), 0.0);
        for (double& weight : weights_) weight /= total;
    }

    Vec3 facing_of_the_lead() {
        Vec3 sum = Vec3::Zero();
        for (const std::size_t i : checks_) {
            if (const auto actor = subjects_.front().actor()) {
                sum += blocking_.stance(*actor, i).gaze + blocking_.stance(*actor, i).front;
            } else if (const auto prop = subjects_.front().prop()) {
                sum += scene::ahead(blocking_.performance().take.prop(*prop, blocking_.time(i)).mark.facing);
            }
        }
        return scene::ahead(scene::yaw_of(sum));
    }

    /// The nearest of those whom the first subject is turned to.
    std::optional<Entity> likely_partner(const Vec3& facing) {
        const std::optional<ActorId> actor = subjects_.front().actor();
        if (!actor || frame_.view || blocking_.performance().stage[*actor].is_extra()) return std::nullopt;
        for (const ActorId other :
             company_around(blocking_.performance(), *actor, blocking_.time(last_ / 2))) {
            const Vec3 way = scene::level(blocking_.stance(other, last_ / 2).face - leads_[last_ / 2]);
            if (other != *actor && way.norm() < talking_range && angle_between(way, facing) < radians(70))
                return grammar::entity_of(other);
        }
        return std::nullopt;
    }

    void find_the_line() {
        const Vec3 journey = scene::level(leads_.back() - leads_.front());
        const Vec3 facing = facing_of_the_lead();
        const bool travels = journey.norm() > shortest_journey;
        std::optional<Entity> partner = over_ ? over_ : entity_called(frame_.toward);
        if (!partner && !travels) partner = subjects_.size() > 1 ? subjects_[1] : likely_partner(facing);
        line_ = partner   ? SolvedFrame::Line::look
                : travels ? SolvedFrame::Line::journey
                          : SolvedFrame::Line::facing;
        Vec3 sum = Vec3::Zero();
        for (std::size_t i = 0; i <= last_; ++i) {
            Vec3 along = partner   ? scene::level(blocking_.place_of(*partner, i) - leads_[i])
                         : travels ? journey
                                   : facing;
            if (along.norm() < 0.05) along = facing;
            sum += axes_.emplace_back(Axis{leads_[i], along.normalized()}).along;
        }
        line_yaw_ = scene::yaw_of(sum);
    }

    // ---- Where the camera might be.

    std::vector<std::pair<ShotMove, double>> moves() const {
        if (frame_.move) return {{*frame_.move, 0}};
        if (!is_restless()) return {{ShotMove::still, 0}};
        return {{ShotMove::still, 0}, {ShotMove::pan, price::pan}, {ShotMove::track, price::track}};
    }

    bool is_restless() const { return wander_ > (frame_.size >= scene::ShotSize::close_up ? 0.12 : 0.25); }

    /// 1 for the subject's left, -1 for their right, and what it costs to be on the other.
    std::pair<double, double> wanted_side() const {
        if (frame_.looks)
            return {*frame_.looks == scene::ScreenSide::left ? 1 : -1, price::side_that_was_asked};
        if (before_ && !frame_.bearing && line_ != SolvedFrame::Line::facing)
            return {axes_.front().side_of(before_->eye) < 0 ? -1 : 1, price::side_of_the_last_shot};
        // A set is built to be seen from +Z.
        return {Axis{Vec3::Zero(), scene::ahead(line_yaw_)}.side_of({0.1, 0, 1}) < 0 ? -1 : 1,
                frame_.bearing ? 0 : 0.2};
    }

    std::vector<Placement> all_placements() const {
        const ShotView view =
            frame_.view.value_or(people() > 1 ? ShotView::profile : ShotView::three_quarter);
        const double off_the_line = radians(degrees_off_the_line.at(scene::index(view)));
        const double stubbornness = frame_.bearing ? 5 : frame_.view ? 1.4 : 0.6;  // for each radian
        const auto [side, price_of_crossing] = wanted_side();
        std::vector<Placement> placements;
        const auto add = [&](double cost, double bearing, bool is_over) {
            for (const auto& [move, price_of_move] : moves()) {
                for (const double nearness : {1.0, 0.75, 0.55, 0.4}) {
                    for (const double rise : {0.0, is_over ? 0.2 : 0.5})
                        placements.push_back({cost + price_of_move + 0.3 * (1 - nearness) + 1.8 * rise,
                                              bearing, nearness, rise, move, is_over});
                }
            }
        };
        for (int i = 0; i < bearings; ++i) {
            const double step = 2 * scene::pi * i / bearings;
            const double bearing =
                frame_.bearing ? radians(*frame_.bearing) + step : line_yaw_ + side * (off_the_line + step);
            const double turn = scene::wrapped(bearing - line_yaw_);
            const double stray = frame_.bearing ? scene::wrapped(step) : std::abs(turn) - off_the_line;
            add(stubbornness * std::abs(stray) + (turn * side < 0 ? price_of_crossing : 0) +
                    (over_ ? price::no_shoulder : 0),
                bearing, false);
        }
        if (!over_) return placements;
        for (const double offset : {1.0, 0.8, 1.25, 1.6, 2.1}) {
            add(0.8 * std::abs(std::log(offset)), side * offset, true);
            add(0.8 * std::abs(std::log(offset)) + price_of_crossing, -side * offset, true);
        }
        return placements;
    }

    bool follows(ShotMove move) const {
        return move != ShotMove::still && (move <= ShotMove::track || is_restless());
    }

    static bool dollies(ShotMove move) { return move == ShotMove::push_in || move == ShotMove::pull_out; }

    /// The shoulder is about as far across the picture from the subject, whatever the gap between the two.
    Vec3 eye_over_the_shoulder(const Placement& placement) {
        Vec3 head = Vec3::Zero();
        for (const std::size_t i : checks_) head += blocking_.place_of(*over_, i) / double(checks_.size());
        const double gap = std::max(scene::level(head - lead_).norm(), 0.3);
        const bool is_close = frame_.size >= scene::ShotSize::close_up;
        const double back = placement.nearness * std::clamp((is_close ? 1.2 : 0.9) * gap, 1.0, 3.5);
        const double across = (is_close                                 ? 0.52
                               : frame_.size == scene::ShotSize::medium ? 0.75
                                                                        : 1.4) *
                              placement.bearing;
        const double tilt = frame_.angle == ShotAngle::level ? 0
                            : frame_.angle == ShotAngle::low ? -0.35
                                                             : 0.45;
        const double climb = 0.5 * (head.y() - lead_.y()) * back / gap;
        return scene::Mark{head, line_yaw_}.to_world(
            {across * back / gap, climb + tilt + placement.rise, back});
    }

    /// Where the camera is when the subject is in the middle of their range, and at the near end of a push.
    Vec3 station_of(const Placement& placement) {
        if (placement.is_over) return eye_over_the_shoulder(placement);
        const bool is_near = frame_.size >= scene::ShotSize::medium;
        const bool is_wide = frame_.size == scene::ShotSize::wide;
        const std::array degrees_down{people() == 0 && lead_.y() - floor_ < 1.2 ? 12
                                      : is_wide                                 ? 9
                                      : is_near                                 ? 0
                                                                                : 4,
                                      -22, 30, 82};
        const double pitch = radians(degrees_down.at(scene::index(frame_.angle)));
        const Vec3 way = scene::ahead(placement.bearing);
        const Vec3 back = std::cos(pitch) * way + std::sin(pitch) * Vec3::UnitY();
        double distance = 0;
        if (follows(placement.move)) {
            for (const std::size_t i : checks_)
                distance += distance_to_fit(portraits_[i].outline, portraits_[i].centre, back, layout_,
                                            usual_spread_) /
                            double(checks_.size());
            // A pan stands off from the way, so that the subject stays about the same size.
            if (placement.move != ShotMove::track && !frame_.lens)
                distance = std::max(distance, 1.6 * wander_);
        } else {
            distance = distance_to_fit(whole_outline_, middle_, back, layout_, usual_spread_);
        }
        const bool is_confined = room_ != nullptr && frame_.angle != ShotAngle::overhead;
        if (is_confined)
            distance = std::min(distance, distance_to_wall(*room_, middle_, way) / std::cos(pitch) /
                                              (dollies(placement.move) ? dolly_reach : 1));
        Vec3 eye = middle_ + std::max(distance * placement.nearness, 0.4) * back;
        if (people() > 0 && frame_.angle == ShotAngle::level)
            eye.y() += (is_near ? 0.85 : 0.4) * (lead_.y() - middle_.y());
        eye.y() = std::max(eye.y() + placement.rise, floor_ + lowest_eye);
        if (is_confined) eye.y() = std::min(eye.y(), room_->elevation + highest_eye_indoors);
        return eye;
    }

    Vec3 eye_at(const Vec3& station, ShotMove move, std::size_t instant) const {
        if (move == ShotMove::track) {
            // It rides on rails, which go up a stair but not up a jump.
            const double climb =
                (centres_.back() - centres_.front()).y() * (double(instant) / double(last_) - 0.5);
            return station + scene::level(centres_[instant] - middle_) +
                   (set_.has_steps() ? climb : 0) * Vec3::UnitY();
        }
        if (!dollies(move)) return station;
        const double gone = scene::ease(double(instant) / double(last_));
        return station + (dolly_reach - 1) * (move == ShotMove::push_in ? 1 - gone : gone) *
                             scene::level(station - middle_);
    }

    // ---- What it would see from there.

    LeadRoom lead_room_at(const Vec3& eye, std::size_t instant, bool for_the_whole_shot) const {
        if (people() > 1 || subjects_.front().room() ||
            (for_the_whole_shot && line_ == SolvedFrame::Line::journey))
            return {};
        if (people() == 0 && line_ != SolvedFrame::Line::journey) return {};
        const Axis axis = for_the_whole_shot ? Axis{lead_, scene::ahead(line_yaw_)} : axes_[instant];
        const double sine = axis.side_of(eye) / std::max(scene::level(eye - axis.from).norm(), 0.1);
        return {axis.from, lead_room * std::clamp((over_ ? 20 : 1.6) * sine, -1.0, 1.0)};
    }

    struct Lens {
        double spread = 0;
        double cost = 0;
    };

    /// One lens does for the whole shot, so it is the widest that any instant needs.
    Lens lens_for(const Vec3& station, ShotMove move) const {
        Composition widest{Vec3::Zero(), 0, 0};
        double mean_log = 0;
        const auto widen = [&](const Composition& each) {
            widest.spread = std::max(widest.spread, each.spread);
            widest.least_spread = std::max(widest.least_spread, each.least_spread);
        };
        const bool needs_each = follows(move) || is_restless();
        for (std::size_t n = 0; needs_each && n < checks_.size(); ++n) {
            const std::size_t i = checks_[n];
            const Composition each = compose(dollies(move) ? station : eye_at(station, move, i),
                                             portraits_[i].outline, layout_, {});
            widen(each);
            mean_log += std::log(each.spread) * weights_[n];
        }
        if (!follows(move)) widen(compose(station, whole_outline_, layout_, {}));
        if (!needs_each) mean_log = std::log(widest.spread);

        const double easy = std::min(widest.spread, half_sensor / widest_easy_lens);
        const double spread =
            frame_.lens ? usual_spread_
                        : std::clamp(std::max(easy, widest.least_spread),
                                     half_sensor / scene::limits::greatest_lens, half_sensor / widest_lens);
        // A wide shot is there to let people move about in it.
        const double tolerance = frame_.size == scene::ShotSize::wide ? 0.4 : 1;
        return {spread, price::wrong_size * tolerance * std::abs(std::log(spread) - mean_log) +
                            price::hidden_face / 4 * std::max(0.0, std::log(widest.least_spread / spread)) +
                            price::wide_lens * std::max(0.0, std::log(spread / usual_spread_)) +
                            8 * std::max(0.0, spread - half_sensor / widest_easy_lens)};
    }

    double cost_of_averted_faces(const Vec3& eye, std::size_t instant) {
        if (frame_.view == ShotView::behind || frame_.bearing || frame_.angle == ShotAngle::overhead)
            return 0;
        const bool is_a_single = people() == 1 && frame_.size >= scene::ShotSize::medium;
        const double from = radians(is_a_single && frame_.view != ShotView::profile ? 50 : 90);
        double cost = 0;
        for (const Entity& each : subjects_) {
            if (!each.actor()) continue;
            const Stance& stance = blocking_.stance(*each.actor(), instant);
            const double weight = &each != subjects_.data() ? 1.0 / double(subjects_.size())
                                  : is_a_single             ? 4
                                                            : 1.8;
            cost += weight *
                    scene::ramp(angle_between(scene::level(stance.gaze), scene::level(eye - stance.face)),
                                from, radians(140));
        }
        return cost;
    }

    /// A door or a wall that is seen edge on is only a post.
    double cost_of_thin_edges(const Vec3& eye, std::size_t instant) const {
        const Performance& performance = blocking_.performance();
        double cost = 0;
        for (const Entity& each : subjects_) {
            if (!each.prop()) continue;
            const scene::StagedProp& prop = performance.stage[*each.prop()];
            if (prop.size.z() > 0.25 * prop.size.x()) continue;
            const scene::Mark mark = performance.take.prop(each.number, blocking_.time(instant)).mark;
            cost += price::thin_edge * scene::ramp(std::abs(mark.to_local(eye).normalized().z()), 0.6, 0.1);
        }
        return cost;
    }

    bool is_hidden(const Portrait::Landmark& landmark, const Vec3& eye, std::size_t instant) {
        return blocking_.hides(instant, eye, landmark.place, landmark.radius, {&landmark.owner, 1});
    }

    double cost_at(const Vec3& eye, std::size_t instant, bool is_a_moment) {
        double cost = cost_of_averted_faces(eye, instant) + cost_of_thin_edges(eye, instant);
        if (room_ != nullptr && !scene::encloses(room_->outline, eye)) cost += price::another_room;
        for (const Portrait::Landmark& landmark : portraits_[instant].landmarks) {
            // In action, one passes behind another for an instant wherever the camera is. That should not be
            // the instant at which they meet.
            const bool is_in_passing = landmark.owner != subjects_.front() && wander_ > shortest_journey / 2;
            const double leniency = !is_in_passing ? 1 : is_a_moment ? 1.5 : 0.25;
            if (is_hidden(landmark, eye, instant)) cost += price::hidden_face * landmark.weight * leniency;
        }
        return cost;
    }

    /// For what looms in the foreground. A table along the bottom of the picture does little harm.
    double cost_of_clutter(const Vec3& eye, double spread, std::size_t instant) {
        const Vec3 target =
            compose(eye, portraits_[instant].outline, layout_, lead_room_at(eye, instant, false), spread)
                .target;
        const scene::Quat to_world = Viewpoint{eye, target}.rotation();
        const double depth = 0.7 * (portraits_[instant].centre - eye).norm();
        std::vector<Entity> wanted = subjects_;
        if (over_) wanted.push_back(*over_);
        double cost = 0;
        for (const double x : {-0.85, 0.0, 0.85}) {
            for (const double y : {-0.7, 0.0, 0.6}) {
                const Vec3 place =
                    eye + depth * (to_world * Vec3(x * spread, y * spread / layout_.aspect, -1));
                if (place.y() > floor_ && blocking_.hides(instant, eye, place, 0.04, wanted))
                    cost += price::clutter * (y < 0 ? 0.4 : 1) * (x == 0 ? 2 : 1);
            }
        }
        return cost;
    }

    bool is_a_jump_cut(const Vec3& eye, double spread) const {
        if (!before_ || frame_.looks || frame_.bearing) return false;
        const Vec3 was = before_->eye - leads_.front();
        const Vec3 now = eye - leads_.front();
        return angle_between(before_->target - before_->eye, -was) < std::atan(before_->spread) &&
               angle_between(was, now) < radians(32) &&
               std::abs(std::log(was.norm() * before_->spread / (now.norm() * spread))) < std::log(1.4);
    }

    /// It gives up as soon as the cost reaches `bound`.
    double cost_of(const Placement& placement, double bound) {
        const Vec3 station = station_of(placement);
        const auto eye_of = [&](std::size_t instant) { return eye_at(station, placement.move, instant); };
        double cost = placement.cost;
        // A place that is on the right side as a rule may be on the wrong one as the shot starts or ends.
        if (const auto [side, price_of_crossing] = wanted_side();
            frame_.looks && std::min(side * axes_.front().side_of(eye_of(0)),
                                     side * axes_.back().side_of(eye_of(last_))) < 0.15)
            cost += price_of_crossing / 4;
        for (std::size_t n = 0; n < checks_.size() && cost < bound; ++n) {
            const std::size_t i = checks_[n];
            const Vec3 eye = eye_of(i);
            const Vec3 came_from = eye_of(checks_[n == 0 ? 0 : n - 1]);
            if (blocking_.is_taken(i, eye) || (came_from != eye && blocking_.hides(i, came_from, eye, 0.1)))
                cost += price::collision;
            cost += cost_at(eye, i, weights_[n] > weights_.front()) * weights_[n];
        }
        if (cost >= bound) return cost;
        const Lens lens = lens_for(station, placement.move);
        cost += lens.cost + (is_a_jump_cut(eye_of(0), lens.spread) ? price::jump_cut : 0);
        const std::size_t stride = is_restless() ? 2 : checks_.size();
        const std::size_t looks = (checks_.size() - stride / 2 + stride - 1) / stride;
        for (std::size_t n = stride / 2; n < checks_.size() && cost < bound; n += stride)
            cost += cost_of_clutter(eye_of(checks_[n]), lens.spread, checks_[n]) / double(looks);
        return cost;
    }

    SolvedFrame finish(const Placement& placement, double cost) {
        const Vec3 station = station_of(placement);
        const ShotMove move = placement.move;
        // Focal lengths are whole millimetres, as on a real lens.
        const double fitting = lens_for(station, move).spread;
        const double spread = frame_.lens ? fitting : half_sensor / std::floor(half_sensor / fitting + 0.3);
        const double zoomed_out = std::min(spread * zoom_reach, half_sensor / scene::limits::least_lens);
        SolvedFrame solved{.span = blocking_.span(),
                           .spreads = {move == ShotMove::zoom_in ? zoomed_out : spread,
                                       move == ShotMove::zoom_out ? zoomed_out : spread},
                           .aspect = layout_.aspect,
                           .move = move,
                           .subjects = subjects_,
                           .line = line_,
                           .axes = {axes_.front(), axes_.back()},
                           .cost = cost};
        const Vec3 fixed_target =
            compose(station, whole_outline_, layout_, lead_room_at(station, 0, true), spread).target;
        for (std::size_t i = 0; i <= last_; ++i) {
            const Vec3& eye = solved.eyes.emplace_back(eye_at(station, move, i));
            solved.targets.push_back(
                follows(move)
                    ? compose(eye, portraits_[i].outline, layout_, lead_room_at(eye, i, false), spread).target
                    : fixed_target);
        }
        if (follows(move)) solved.targets = steadied(solved.targets, instants_in(operators_inertia));
        const Entity lead = subjects_.front();
        const bool can_be_lost =
            lead.prop() || (lead.actor() && !blocking_.performance().stage[*lead.actor()].is_extra());
        for (const std::size_t i : checks_) {
            if (can_be_lost && blocking_.is_present(lead, i) &&
                is_hidden({blocking_.place_of(lead, i), lead}, solved.eyes[i], i))
                solved.hidden += 1 / double(checks_.size());
        }
        return solved;
    }

    const ShotFrame& frame_;
    Blocking& blocking_;
    const scene::Set& set_;
    std::vector<Entity> subjects_;
    std::optional<Viewpoint> before_;
    std::size_t last_;  ///< instant
    Layout layout_;
    double usual_spread_;
    std::optional<Entity> over_;
    std::vector<std::size_t> checks_;
    std::vector<double> weights_;  ///< of each of those; they add up to 1

    // One for each instant.
    std::vector<Portrait> portraits_;
    std::vector<Vec3> centres_;  ///< steadied
    std::vector<Vec3> leads_;    ///< where the first subject is

    std::vector<Axis> axes_;

    // Over the whole shot.
    std::vector<Ball> whole_outline_;
    Vec3 middle_ = Vec3::Zero();
    Vec3 lead_ = Vec3::Zero();
    double wander_ = 0;  ///< metres that the subject gets from the middle of their range
    double floor_ = 0;
    const scene::Room* room_ = nullptr;
    SolvedFrame::Line line_ = SolvedFrame::Line::facing;
    double line_yaw_ = 0;
};

/// A Catmull-Rom spline through points that are evenly spaced over 0 to 1.
Vec3 along_evenly(const std::vector<Vec3>& points, double share) {
    const std::size_t last = points.size() - 1;
    const auto slope = [&](std::size_t i) -> Vec3 {
        const std::size_t from = i == 0 ? 0 : i - 1;
        const std::size_t to = std::min(i + 1, last);
        return (points[to] - points[from]) / double(to - from);
    };
    const std::size_t i = std::min(std::size_t(share * double(last)), last - 1);
    return scene::hermite<Vec3>(points[i], slope(i), points[i + 1], slope(i + 1),
                                share * double(last) - double(i));
}

}  // namespace

Viewpoint SolvedFrame::at(double time, double lag) const {
    const double share = scene::ramp(time, span.start, span.end);
    const double spread = spreads[0] * std::pow(spreads[1] / spreads[0], scene::ease(share));
    // The lag sets in smoothly, as the operator is slow to start.
    const double behind = lag > 0 ? -lag * std::expm1(-share * (span.end - span.start) / lag) : 0;
    return {
        .eye = along_evenly(eyes, share),
        .target = along_evenly(targets, scene::ramp(std::min(time, span.end) - behind, span.start, span.end)),
        .spread = spread,
        .aspect = aspect,
        .lens = std::round(half_sensor / spread * 1e6) / 1e6};
}

SolvedFrame solve(const ShotFrame& frame, Blocking& blocking, const std::optional<Viewpoint>& before) {
    std::vector<Entity> subjects = subjects_of(frame, blocking.performance(), blocking.span());
    if (!subjects.empty()) return FrameSolver(frame, blocking, std::move(subjects), before).run();
    const double spread = half_sensor / frame.lens.value_or(usual_lenses.front());
    return {.span = blocking.span(),
            .eyes = std::vector<Vec3>(2, Vec3(0, 1.6, 6)),
            .targets = std::vector<Vec3>(2, Vec3::UnitY()),
            .spreads = {spread, spread},
            .aspect = frame.aspect.value_or(usual_aspect)};
}

}  // namespace cueline::director::filming
