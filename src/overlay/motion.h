// How the overlay moves. Everything is a function of the time, so a late frame changes nothing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/geometry.h"

enum { SQUEEZE_MS = 260, CLICK_MS = 480, FADE_MS = 200 };
// The spring's response: the period that it would have without damping.
enum { FOLLOW_RESPONSE_MS = 250, LEAD_RESPONSE_MS = 1400 };

// A cubic path along which the progress is a spring.
struct travel {
    struct point from, to;
    int64_t start, arrival;
    int response_ms;
};

struct travel travel_plan(struct point from, struct point to, int response_ms, int64_t now);
// Exactly `to` from the arrival on.
struct point travel_position(const struct travel *travel, int64_t now);

// A zeroed fade is fully out.
struct fade {
    bool in;
    int64_t end;
};

// Goes on from the present opacity.
void fade_turn(struct fade *fade, bool in, int64_t now);
double fade_opacity(struct fade fade, int64_t now);

// The glow's opacity.
double motion_breath(int64_t now);

// A zeroed pose is the cursor at rest.
struct pose {
    // Each from 0 to 1: how far it is pressed, how dense the haze is, how far the ripple has
    // spread.
    double squeeze, haze, ripple;
};

// At rest before the click, and from CLICK_MS after it.
struct pose motion_click(int64_t since_click);
