#include "overlay/motion.h"

#include <math.h>

enum { STEPS_PER_SECOND = 240, BREATH_MS = 4000 };

static const double DAMPING = 0.9;
// How far the path's control points lie to the side, as shares of its length.
static const double BOW_EARLY = 0.16, BOW_LATE = 0.06;
static const double BREATH_DEPTH = 0.4;

struct spring {
    double progress, speed;
};

static void spring_step(struct spring *spring, int response_ms) {
    double frequency = 2 * M_PI * 1000 / response_ms;
    double pull = frequency * frequency * (1 - spring->progress);
    spring->speed += (pull - 2 * DAMPING * frequency * spring->speed) / STEPS_PER_SECOND;
    spring->progress += spring->speed / STEPS_PER_SECOND;
}

struct travel travel_plan(struct point from, struct point to, int response_ms, int64_t now) {
    double length = hypot(to.x - from.x, to.y - from.y);
    int steps = 0;
    for (struct spring spring = {0}; (1 - spring.progress) * length >= 0.5; steps++)
        spring_step(&spring, response_ms);
    return (struct travel){from, to, now, now + steps * 1000 / STEPS_PER_SECOND, response_ms};
}

struct point travel_position(const struct travel *travel, int64_t now) {
    if (now >= travel->arrival)
        return travel->to;
    struct spring spring = {0};
    for (int64_t steps = (now - travel->start) * STEPS_PER_SECOND / 1000; steps > 0; steps--)
        spring_step(&spring, travel->response_ms);
    double t = spring.progress, rest = 1 - t;
    double dx = travel->to.x - travel->from.x, dy = travel->to.y - travel->from.y;
    // The control points lie at the thirds. It bows upward, as a hand that turns at the wrist does.
    double aside = 3 * rest * t * (rest * BOW_EARLY + t * BOW_LATE) * (dx < 0 ? -1 : 1);
    return (struct point){travel->from.x + (int)lround(dx * t + dy * aside),
                          travel->from.y + (int)lround(dy * t - dx * aside)};
}

void fade_turn(struct fade *fade, bool in, int64_t now) {
    if (fade->in != in)
        *fade = (struct fade){in, now + FADE_MS - (fade->end > now ? fade->end - now : 0)};
}

double fade_opacity(struct fade fade, int64_t now) {
    double left = fade.end > now ? fmin((double)(fade.end - now) / FADE_MS, 1) : 0;
    double share = fade.in ? 1 - left : left;
    return share * share * (3 - 2 * share);
}

double motion_breath(int64_t now) {
    return 1 - BREATH_DEPTH * (1 - cos(2 * M_PI * (double)(now % BREATH_MS) / BREATH_MS)) / 2;
}

struct pose motion_click(int64_t since_click) {
    if (since_click <= 0 || since_click >= CLICK_MS)
        return (struct pose){0};
    double share = (double)since_click / CLICK_MS;
    return (struct pose){
        .squeeze = since_click < SQUEEZE_MS ? sin(M_PI * (double)since_click / SQUEEZE_MS) : 0,
        .haze = sin(M_PI * sqrt(share)),
        .ripple = 1 - (1 - share) * (1 - share)};
}
