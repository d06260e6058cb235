// Not a student's program: it goes through Microsoft's additions to the C library.
#include <stdio.h>
#include <windows.h>

int main() {
    char text[8];
    strcpy_s(text, "abc");
    strcat_s(text, sizeof text, "defg");
    printf_s("%s ", text);
    int result = strncpy_s(text, "0123456789", _TRUNCATE);
    printf_s("%d %s ", result, text);
    sprintf_s(text, "%03d", 7);
    memcpy_s(text, sizeof text, "x", 1);
    wprintf(L"%s %hs %d\n", L"wide", text, (int)wcslen(L"four"));
    printf("%d %d\n", sscanf_s("toolongforit", "%s", text, 8), _stricmp("Ab", "aB"));

    DWORD done;
    HANDLE file = CreateFile("a.txt", GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    WriteFile(file, "hello", 6, &done, NULL);
    CloseHandle(file);
    file = CreateFile("a.txt", GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    printf("%d %lu ", file == INVALID_HANDLE_VALUE, GetLastError());
    file = CreateFile("A.TXT", GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    ReadFile(file, text, sizeof text, &done, NULL);
    printf("%lu %s\n", done, text);
    CloseHandle(file);
    remove("a.txt");
}
