struct Guard { Guard(); ~Guard(); };
int next_command();
char next_key();
void step(int);
void dispatch() {
  Guard g;
  switch (next_command()) {
  case 10: { Guard a; step(1); break; }
  case 11: step(2); break;
  case 12: { Guard a, b; step(3); break; }
  case 14: step(4); step(5); break;
  case 15: return;
  default: step(6);
  }
  switch (next_key()) {
  case 'q': { Guard a; step(7); break; }
  case 'x': case 'y': case -3: step(8); break;
  }
}
