    .globl _sum@8
    .def _sum@8; .scl 2; .type 32; .endef
    .section .text,"xr"
_sum@8:
    push    ebp
    mov     ebp, esp
    push    esi
    mov     edx, dword ptr [ebp+8]           # numbers
    inc     dword ptr [_calls]
    xor     eax, eax
    xor     ecx, ecx
    xor     esi, esi
    cmp     dword ptr [ebp+12], 0            # count
    jle     LBB2_2                           # done
LBB2_1:                                      # loop
    add     ecx, dword ptr [edx+eax*4]
    inc     eax
    cmp     eax, dword ptr [ebp+12]          # count
    jne     LBB2_1                           # loop
    mov     esi, ecx
LBB2_2:                                      # done
    push    esi
    pushd   offset L_format                  # "%d\n"
    call    _printf
    add     esp, 8
    mov     eax, esi
    pop     esi
    leave
    ret     8

    .globl _calls
    .section .bss,"bw"
    .p2align 2
_calls:
    .zero   4

    .section .rdata,"dr"
L_format:                                    # "%d\n"
    .asciz  "%d\n"
