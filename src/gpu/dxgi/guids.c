/* Defines the interface ids, of which MinGW's libraries lack the newer ones. */
#include <windows.h>

#include <initguid.h>

#include <d2d1.h>
#include <d3d11_4.h>
#include <d3d12.h>
#include <d3d12sdklayers.h>
#include <dxgi1_5.h>
