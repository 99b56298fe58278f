// What each scene::Generator does with a call. The call's roles are filled, and its bans are checked. A
// generator says what it cannot do, or throws grammar::Objection if the actor will not even try.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// Has the generator of the performer's call do its work.
void generate(Performer& who);

/// Stages another call as a part of the one under way, such as a gesture in mid-path.
void stage_within(Workspace& work, ActionCall call);

/// Says that a stroke is read as an action that has no motion of that sort.
void report_stand_in(const Performer& who, std::string_view where, ActionId instead);

// paths.cpp, jumps.cpp and tumbles.cpp
void follow_path(Performer& who);
void jump(Performer& who);
void vault(Performer& who);
void tumble(Performer& who);

// destinations.cpp, courses.cpp and exits.cpp
void go(Performer& who);
void move(Performer& who);
void wander(Performer& who);
void make_way(Performer& who);
void take_cover(Performer& who);
void follow_course(Performer& who);
void go_round(Performer& who);
void leave(Performer& who);
void enter(Performer& who);

// on_the_spot.cpp
void do_nothing(Performer& who);
void turn(Performer& who);
void climb_down(Performer& who);
void take_posture(Performer& who);
void wait(Performer& who);
void speak(Performer& who);
void feel(Performer& who);
void gesture(Performer& who);

// key_poses.cpp, clips.cpp, clasps.cpp, blows.cpp and answers.cpp
void play_keys(Performer& who);
void play_clip(Performer& who);
void clasp(Performer& who);
void kick_at(Performer& who, scene::Part foot);
void answer(Performer& who);

// driving.cpp and boarding.cpp
void drive(Performer& who);
void alight(Performer& who);

// placing.cpp
void handle(Performer& who);
void pick_up(Performer& who);
void put_down(Performer& who);
void push(Performer& who);

// A kind's own verb, for which goal_planning.cpp finds a plan; and a step of such a plan, in prop_tasks.cpp.
void pursue_verb(Performer& who);
void carry_out_verb(Performer& who);

}  // namespace cueline::director
