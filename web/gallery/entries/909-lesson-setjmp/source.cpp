extern "C" int printf(const char *, ...);
typedef int jmp_buf[16];
extern "C" int _setjmp(jmp_buf);
extern "C" void longjmp(jmp_buf, int);
struct Loud {
  char name;
  ~Loud() { printf("~%c ", name); }
};
jmp_buf target;
void jump() { longjmp(target, 1); }

int main() {
  Loud a{'a'};
  if (_setjmp(target) == 0) {
    Loud b{'b'};
    jump();
  }
  printf("back ");
}
