struct Lock { Lock(); ~Lock(); };
struct User { int id; bool is_admin; const char *name; User *boss; };
User *find_user(int);
bool connected();
long long balance(User *);
void step(int);
void pay(int id) {
  Lock lock;
  if (!connected()) return;
  User *user = find_user(id);
  if (!user) { step(1); return; }
  if (user->id != 77) return;
  if (!user->is_admin) { step(2); return; }
  if (user->boss && user->boss->boss && user->boss->boss->id == 3) { Lock inner; step(3); }
  if (balance(user) < 0) step(4);
  if (balance(user) > 5000000000LL) step(5);
}
