// eh: a
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#include <stdio.h>

static int Depth(void) {
    int n = 0;
    EXCEPTION_REGISTRATION_RECORD *node = ((NT_TIB *)NtCurrentTeb())->ExceptionList;
    for (; node != (void *)0xFFFFFFFF; node = node->Next) n++;
    return n;
}

static int Guarded(void) {
    __try { return Depth(); } __except (EXCEPTION_EXECUTE_HANDLER) { return -1; }
}

int main(void) {
    DWORD old;
    printf("a __try adds %d node\n", Guarded() - Depth());
    char *page = VirtualAlloc(NULL, 8192, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    VirtualProtect(page + 4096, 4096, PAGE_READWRITE | PAGE_GUARD, &old);
    printf("was %lu\n", old);
    for (int i = 0; i < 2; i++) __try { strcpy(page + 4096, "y"); puts(page + 4096); } __except (1) { printf("%lX\n", GetExceptionCode()); }
    return 0;
}
