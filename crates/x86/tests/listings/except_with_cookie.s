    .globl _guarded
    .def _guarded; .scl 2; .type 32; .endef
    .section .text,"xr"
_guarded:
    push    ebp
    mov     ebp, esp
    and     esp, -16                         # align, then start the real frame
    push    ebp
    mov     ebp, esp
    sub     esp, 48
    push    ebx
    push    esi
    push    edi
    mov     eax, dword ptr [ebp]             # outer frame
    mov     eax, dword ptr [eax+8]
    mov     dword ptr [ebp-48], eax          # wanted
    mov     dword ptr [ebp-24], esp          # SavedESP
    mov     dword ptr [ebp-4], -2            # state = -2
    mov     eax, dword ptr [___security_cookie]
    xor     eax, offset L__ehtable$guarded
    mov     dword ptr [ebp-8], eax           # ScopeTable
    mov     ecx, dword ptr [___security_cookie]
    mov     eax, ebp
    xor     eax, ecx
    mov     dword ptr [ebp-28], eax          # guard
    mov     dword ptr [ebp-12], offset __except_handler4 # Handler
    mov     eax, dword ptr fs:[0]            # head of the chain
    mov     dword ptr [ebp-16], eax          # Next
    lea     eax, [ebp-16]                    # this frame's record
    mov     dword ptr fs:[0], eax            # head of the chain
    mov     eax, dword ptr [ebp-48]          # wanted
    mov     dword ptr [ebp-44], eax          # code
    mov     dword ptr [ebp-4], 0             # state = 0
    call    _step
    xor     eax, eax
    jmp     LBB0_1                           # done
LBB0_3:                                      # except
    mov     esp, dword ptr [ebp-24]          # SavedESP
    mov     eax, dword ptr [ebp-48]          # wanted
LBB0_1:                                      # done
    mov     ecx, dword ptr [ebp-16]          # Next
    mov     dword ptr fs:[0], ecx            # head of the chain
    mov     edi, dword ptr [ebp-60]          # caller's EDI
    mov     esi, dword ptr [ebp-56]          # caller's ESI
    mov     ebx, dword ptr [ebp-52]          # caller's EBX
    leave
    leave
    ret
    .set    Lguarded$frame_escape_0, -44     # code
    .section .xdata,"dr"
    .p2align 2
L__ehtable$guarded:
    .long   -2                               # GSCookieOffset: none
    .long   0                                # GSCookieXOROffset
    .long   -28                              # EHCookieOffset: the guard
    .long   0                                # EHCookieXOROffset
    .long   -2                               # state 0: enclosed by
    .long   _filter                          # filter
    .long   LBB0_3                           # __except, except
    .safeseh __except_handler4

    .def _filter; .scl 3; .type 32; .endef
    .section .text,"xr"
_filter:
    push    ebp
    mov     ebp, esp
    mov     eax, dword ptr [ebp]             # caller's EBP
    mov     eax, dword ptr [eax+Lguarded$frame_escape_0] # the parent's code
    leave
    ret
