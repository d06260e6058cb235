extern "C" int printf(const char *, ...);
int *volatile nowhere;
// Without /EHa nothing marks the `__try`, and the access is taken to be inside it.
int main() { __try { *nowhere = 1; printf("never "); } __except (1) { printf("caught"); } }
