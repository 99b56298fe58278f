// Who or what a frame is of, and how much of them each size of shot shows.
#pragma once

#include "director/film/blocking.h"
#include "director/film/composition.h"

namespace cueline::director::filming {

/// For a crowd, some of its extras, from all over it. None for a crowd that holds nobody.
std::vector<Entity> entities_called(const scene::Stage& stage, std::string_view id);

/// Those who are with that member of the cast, who comes first, and then the nearest.
std::vector<ActorId> company_around(const Performance& performance, ActorId member, double time);

/// The first matters most. A frame that names nobody is of those who are where the action is, or else of the
/// set.
std::vector<Entity> subjects_of(const scene::ShotFrame& frame, const Performance& performance,
                                motionlib::Span span);

/// Such as "Low close-up of Ada", or "Ada over Bob's shoulder".
std::string name_of_frame(const scene::ShotFrame& frame, const scene::Stage& stage);

/// What is to be seen at one instant.
struct Portrait {
    struct Landmark {
        Vec3 place;
        Entity owner;
        double weight = 0;  ///< 1 for the face of the first subject
        double radius = 0;  ///< metres round it that are to be clear
    };
    std::vector<Ball> outline;
    std::vector<Landmark> landmarks;  ///< that nothing should hide
    Vec3 centre;
};

/// There must be at least one subject.
Portrait portrait_of(Blocking& blocking, std::size_t instant, std::span<const Entity> subjects,
                     scene::ShotSize size);

Layout layout_for(scene::ShotSize size, bool is_of_people, double aspect);

}  // namespace cueline::director::filming
