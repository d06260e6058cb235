extern "C" int printf(const char *, ...);
extern "C" void exit(int);
typedef void (*Handler)();
Handler set_terminate(Handler);
struct Bad { ~Bad() noexcept(false) { printf("~bad "); throw 'b'; } };
void unwind_badly() { try { Bad bad; throw 1; } catch (...) { printf("caught "); } }
void say_which() { try { throw; } catch (int) { printf("int "); } catch (char) { printf("char "); } }
void second() { say_which(); exit(0); }
void first() { say_which(); set_terminate(second); unwind_badly(); }
int main() { set_terminate(first); throw 1; }
