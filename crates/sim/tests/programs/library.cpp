// The library, and what C++ needs of it: constructors, static guards, thread-locals and casts.
extern "C" {
int printf(const char *, ...), sprintf(char *, const char *, ...), puts(const char *), putchar(int);
void *malloc(unsigned), *calloc(unsigned, unsigned), *realloc(void *, unsigned), free(void *);
void *memmove(void *, const void *, unsigned), *memset(void *, int, unsigned), *memchr(const void *, int, unsigned);
int memcmp(const void *, const void *, unsigned), strcmp(const char *, const char *), atexit(void (*)());
unsigned strlen(const char *);
char *strcpy(char *, const char *);
void qsort(void *, unsigned, unsigned, int (*)(const void *, const void *));
double fmod(double, double);
}
struct Noisy {
  const char *name;
  Noisy(const char *name, bool fail = false) : name(name) { if (fail) throw name; printf("+%s\n", name); }
  ~Noisy() { printf("-%s\n", name); }
};
Noisy first("first"), second("second");
thread_local int per_thread = 7;
volatile int one = 1;
void lazy(bool fail) { static Noisy once("once", fail); }

struct Root { virtual ~Root() {} int root = 1; };
struct Left : virtual Root { int left = 2; };
struct Right : virtual Root { int right = 3; };
struct Both : Left, Right {};

int main() {
  atexit([] { puts("at exit"); });
  try { lazy(true); } catch (const char *name) { printf("%s failed\n", name); }
  lazy(false);
  lazy(true);
  printf("%d\n", per_thread += one);

  char *text = (char *)calloc(8 * one, 1);
  strcpy(text, one ? "heap" : "");
  text = (char *)realloc(text, 4000);
  memmove(text + one, text, 5 * one);
  int length = sprintf(text + strlen(text), "%03d", 12);
  printf("%s %d %d %d %d\n", text, length, strcmp(text, "i") < 0, memcmp(text, "hha", 3 * one) > 0, (char *)memchr(text, 'p', 9) - text);
  free(text);

  int numbers[23];
  for (int i = 0; i < 23; i++) numbers[i] = i * 17 % 23 / 2;
  qsort(numbers, 23, 4, [](const void *a, const void *b) { return *(int *)a - *(int *)b; });
  for (int number : numbers) putchar('a' + number);
  printf(" %.2f %lld\n", fmod(7.5 * one, 2), (-1LL << 40) / (3 * one));

  Root *volatile both = new Both, *volatile left = new Left;
  printf("%d %d\n", dynamic_cast<Right *>(both)->right, dynamic_cast<Right *>(left) == nullptr);
  try { (void)dynamic_cast<Right &>(*left); } catch (...) { puts("bad cast"); }
}
