int strcmp(const char *, const char *);
int atoi(const char *);
void *malloc(unsigned);
void *open_device(const char *);
void step(int);
struct Options { const char *verb; int *counter; };
void serve(struct Options *options, int divisor) {
  __try {
    if (strcmp(options->verb, "stop") == 0) step(1);
    if (atoi(options->verb) == 8080) step(2);
    *options->counter += 100 / divisor;
    __try {
      if (!malloc(64)) step(3);
      if (open_device("a") == (void *)-1) step(4);
    } __finally { step(5); }
  } __except (1) { step(6); }
}
