#pragma once

// From now on notes who copies, which cannot be found out once they have gone or a loan was made.
void clipboard_origin_watch(void);
