int printf(const char *, ...);
void *malloc(unsigned);
unsigned long __readfsdword(unsigned long);
int forged(void) { printf("forged "); return 0; }
typedef struct { int parent, (*filter)(void), (*handler)(void); } Row;
Row variable = {-1, forged, forged};
const Row constant = {-1, forged, forged}, no_handler = {-1, forged, 0};
const Row data_as_filter = {-1, (int (*)(void))&constant, forged};
void forge(const Row *table) { ((const Row **)__readfsdword(0))[2] = table; *(volatile int *)0 = 0; }
void victim(const Row *table) { __try { forge(table); } __except (1) { printf("victim "); } }
void attempt(const char *name, const Row *table) {
  printf("%s: ", name);
  __try { victim(table); } __except (printf("flags %x", (*(unsigned **)_exception_info())[1]), 1) { printf("\n"); }
}
int main() {
  Row local = variable, *allocated = malloc(sizeof(Row));
  *allocated = variable;
  attempt("stack", &local);
  attempt("variable", &variable);
  attempt("heap", allocated);
  attempt("constant", &constant);
  attempt("no handler", &no_handler);
  attempt("data as filter", &data_as_filter);
}
