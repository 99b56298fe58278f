// On all fours the feet keep to the path, and the rest of the body lies along it ahead of them.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// The way, swung wide wherever the shoulders or the head would meet something. Warns if that is not enough.
scene::Curve with_room_to_crawl(const Performer& who, const scene::Curve& way);

/// The share of a way that can be crawled, and still leave room for the head and for getting up.
double share_to_crawl(const Performer& who, const scene::Curve& way);

}  // namespace cueline::director
