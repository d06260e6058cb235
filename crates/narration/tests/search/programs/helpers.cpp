struct Guard { Guard(); ~Guard(); };
struct Name { Name(const Name &); ~Name(); int length; };
int level();
double ratio();
void step(int);
static bool is_severe(int level) { if (level > 7) return true; return false; }
void report(Name name, int first, float weight) {
  Guard g;
  bool is_urgent = false;
  if (first == 21) is_urgent = true;
  if (is_severe(level()) && is_urgent) { Guard a; step(1); }
  if (is_severe(level()) && name.length == 4) step(2);
  if (weight > 2.5f && weight < 3) step(3);
  if (ratio() < -0.25) step(4);
}
