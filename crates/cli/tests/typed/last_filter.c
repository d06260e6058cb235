#include <windows.h>
#include <stdio.h>

LONG WINAPI TopLevel(struct _EXCEPTION_POINTERS *info) {
    char text[64];
    sprintf_s(text, sizeof(text), "Unhandled 0x%08X at %s", info->ExceptionRecord->ExceptionCode,
              info->ContextRecord->Eip == (DWORD)info->ExceptionRecord->ExceptionAddress ? "Eip" : "?");
    puts(text);
    fflush(stdout);
    TerminateProcess(GetCurrentProcess(), 0);
    return EXCEPTION_EXECUTE_HANDLER;
}

int main() {
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(TopLevel);
    *(volatile int *)0 = 0;
    puts("not reached");
}
