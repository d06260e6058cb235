struct Guard { Guard(); ~Guard(); };
struct Config { int level; bool trace; double limit; };
extern Config config;
extern Config *current;
extern void (*on_error)(int);
bool dry_run = false;
int mode = 2;
void step(int);
void apply() {
  Guard g;
  if (dry_run) { Guard a; step(1); }
  if (mode == 9 && config.level > 2) step(2);
  if (config.trace && config.limit > 0.5) { Guard b; step(3); }
  if (current->level == -4) step(4);
  if (on_error) on_error(5);
}
