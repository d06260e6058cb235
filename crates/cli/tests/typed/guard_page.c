int printf(const char *, ...);
void *__stdcall VirtualAlloc(void *, unsigned, unsigned, unsigned);
void put(volatile char *p) { *p = 1; }
int main(void) {
  char *page = VirtualAlloc(0, 4096, 0x3000, 0x104); /* PAGE_READWRITE | PAGE_GUARD */
  for (int i = 0; i < 2; i++)
    __try { put(page); printf("stored\n"); } __except (1) { printf("fault %x\n", _exception_code()); }
  return 0;
}
