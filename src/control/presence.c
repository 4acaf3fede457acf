#include "control/presence.h"

void presence_show(const struct presence_style *style) {
    (void)style;
}
void presence_hide(void) {
}
void presence_target(struct rect window, int dpi) {
    (void)window, (void)dpi;
}
int presence_aim(struct point to) {
    (void)to;
    return 0;
}
void presence_follow(struct point at) {
    (void)at;
}
void presence_click(struct point at) {
    (void)at;
}
void presence_rest(void) {
}
