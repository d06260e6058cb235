struct Guard { Guard(); ~Guard(); };
int status();
unsigned flags();
void step(int);
void classify(int port, unsigned short size, int count) {
  Guard g;
  int code = status();
  if (code >= 400 && code < 500 && code != 400) { Guard a; step(1); }
  if (code / 100 == 5) step(2);
  if (port > 1023 && size == 512 && count < -7) { Guard b; step(3); }
  if ((flags() & 0x30) == 0x20) step(4);
  if (port > 10 && port % 7 == 3) step(5);
  if (port + 5 == count * 2 && count > 40) step(6);
}
