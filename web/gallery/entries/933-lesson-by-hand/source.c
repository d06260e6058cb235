#include <intrin.h>
#include <stdio.h>
#include <windows.h>

int handler(EXCEPTION_RECORD *what, void *record,
            CONTEXT *where, void *unused) {
  printf("%lX ", what->ExceptionCode);
  where->Eip += 1; // past the instruction
  return ExceptionContinueExecution;
}
int main() {
  struct { DWORD next; void *handler; } record =
      {__readfsdword(0), handler};
  __writefsdword(0, (DWORD)&record);
  printf("before ");
  __debugbreak(); // one byte long
  printf("after");
  __writefsdword(0, record.next);
}
