struct Guard { Guard(); ~Guard(); };
struct Reply { int code; int size; int more[4]; ~Reply(); };
struct Socket { Socket(); ~Socket(); int handle; };
bool parse(const char *, int *out);
Reply fetch();
void step(int);
void load(const char *text) {
  Guard g;
  int number = 0;
  if (parse(text, &number) && number > 100) step(1);
  Reply reply = fetch();
  if (reply.code == 404) { Guard a; step(2); }
  Socket socket;
  if (socket.handle == -1) step(3);
  Socket *other = new Socket;
  if (other->handle == 8) step(4);
}
