// What the recordings of a skip and of a crawl hold that a stride does not.
#pragma once

namespace cueline::motionlib {

/// Between a foot's two touchdowns in a skip. Each is a share of the step, from the first touchdown.
struct Hop {
    double lifts = 0;
    double lands = 0;
    double length = 0;
};
const Hop& recorded_hop();

/// A crawler's hand, which moves with the opposite knee.
struct CrawlingHand {
    double duty = 0;
    double lead = 0;  ///< the share of the stride by which it lands before that knee
    double lift = 0;  ///< metres at the standard height
};
const CrawlingHand& recorded_crawling_hand();

}  // namespace cueline::motionlib
