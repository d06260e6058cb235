#include "stdafx.h"
#include <Windows.h>

CRITICAL_SECTION cs;

static BOOL Work(LPCSTR path) {
    HANDLE file = INVALID_HANDLE_VALUE;
    PVOID buffer = NULL;
    BOOL ok = FALSE;
    __try {
        EnterCriticalSection(&cs);
        buffer = HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, 1024);
        file = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
        if (file == INVALID_HANDLE_VALUE) { printf("error %lu\n", GetLastError()); __leave; }
        ok = TRUE;
    } __finally {
        printf("cleaning up, %s\n", AbnormalTermination() ? "abnormally" : "normally");
        if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
        if (buffer) HeapFree(GetProcessHeap(), 0, buffer);
        LeaveCriticalSection(&cs);
    }
    return ok;
}

int _tmain(int argc, _TCHAR *argv[]) {
    InitializeCriticalSection(&cs);
    printf("result %d\n", Work("SOMEDATA.DAT"));
    DeleteCriticalSection(&cs);
    system("pause");
    return 0;
}
