# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # shares variables with tools/windows-deps
# How tools/windows-deps builds each library. A recipe starts in an empty folder and installs into $prefix.

# What a player meets, and nothing that would make the DLLs GPL.
# shellcheck disable=SC2054 # configure takes comma-separated lists
ffmpeg_options=(
    --enable-shared --disable-static --disable-debug --disable-doc --disable-programs
    --disable-everything --disable-autodetect --disable-avdevice --disable-avfilter
    --enable-w32threads --enable-schannel --enable-zlib --enable-libdav1d --enable-d3d11va
    --enable-decoder=h264,hevc,vp8,vp9,av1,libdav1d,mjpeg,mpeg1video,mpeg2video,mpeg4,rawvideo,ffv1,png,bmp
    --enable-decoder=aac,aac_latm,mp2float,mp3float,ac3,eac3,opus,vorbis,flac,alac,'pcm_*',adpcm_g722,'adpcm_g726*'
    --enable-decoder=ass,ssa,srt,subrip,webvtt,movtext,text
    --enable-hwaccel={h264,hevc,vp9,av1,mpeg2}_d3d11va{,2}
    --enable-demuxer=mov,matroska,mpegts,mpegps,avi,flv,live_flv,ogg,ivf,yuv4mpegpipe,rtsp,rtp,sdp,hls,mpjpeg
    --enable-demuxer=h264,hevc,av1,obu,m4v,mpegvideo,mjpeg,rawvideo,image2,image2pipe,image_{png,jpeg,bmp}_pipe
    --enable-demuxer=wav,aac,mp3,ac3,eac3,flac,srt,ass,webvtt
    --enable-parser=h264,hevc,vp8,vp9,av1,mjpeg,mpegvideo,mpeg4video,png,bmp
    --enable-parser=aac,aac_latm,mpegaudio,ac3,opus,vorbis,flac
    --enable-bsf=extract_extradata,h264_mp4toannexb,hevc_mp4toannexb,vp9_superframe_split,aac_adtstoasc
    --enable-protocol=file,pipe,tcp,udp,rtp,http,https,tls,crypto,data
)

# fetch_source PACKAGE: downloads Debian 13's source, with its security patches.
fetch_source() {
    suite_fetch trixie source --only-source --download-only "$1"
}

# enter_source PACKAGE [FOLDER]: unpacks it, from the folder or else fetching it, and keeps its licence.
enter_source() {
    [[ ${2-} ]] || fetch_source "$1"
    dpkg-source --no-check -x "${2-.}"/*.dsc source
    cd source || return
    install -D -m 644 debian/copyright "$prefix/share/licenses/$1"
}

cmake_install() {
    cmake -S . -B ../build -G Ninja --toolchain "$repo/cmake/mingw-$arch.cmake" -DVIDWALL_WINDOWS_DEPS="$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_INSTALL_PREFIX="$prefix" "$@"
    cmake --build ../build --parallel "$(nproc)"
    cmake --install ../build --strip
}

build_vulkan_headers() {
    suite_fetch trixie download libvulkan-dev
    dpkg-deb -x ./*.deb .
    cp -r usr/include/{vulkan,vk_video} "$prefix/include/"
}

build_cmocka() {
    enter_source cmocka
    cmake_install "$@"
}

build_jansson() {
    enter_source jansson
    cmake_install "$@"
}

build_sdl2() {
    enter_source libsdl2
    cmake_install "$@"
}

build_zimg() {
    enter_source zimg
    autoreconf -fi
    # GCC cannot align the stack for AVX on Windows, so the assembler makes its moves unaligned ones.
    ./configure --host="$mingw" --prefix="$prefix" CC="$mingw-gcc-win32" CXX="$mingw-g++-win32" \
        CXXFLAGS='-O2 -msse2 -mfpmath=sse -mstackrealign -Wa,-muse-unaligned-vector-move' "$@"
    make install
    # C programs link it, so name the C++ runtime, and let the linker meet the static one first.
    sed -i 's/^Libs: .*/& -lstdc++/' "$prefix/lib/pkgconfig/zimg.pc"
    ln -sf "$("$mingw-g++-win32" -print-file-name=libstdc++.a)" "$prefix/lib/"
}

build_zlib() {
    enter_source zlib
    CHOST=$mingw CC=$mingw-gcc-win32 ./configure --static --prefix="$prefix"
    make install
}

build_dav1d() {
    enter_source dav1d
    cat >../cross.ini <<END
[binaries]
c = '$mingw-gcc-win32'
ar = '$mingw-ar'
strip = '$mingw-strip'
windres = '$mingw-windres'
[host_machine]
system = 'windows'
cpu_family = '${cpu/i686/x86}'
cpu = '$cpu'
endian = 'little'
END
    meson setup ../build --cross-file ../cross.ini --prefix "$prefix" --libdir lib --default-library static "$@"
    ninja -C ../build -j "$(nproc)" install
}

# with_ffmpeg_arguments COMMAND [OPTIONS]: gives the command all that FFmpeg is configured with.
with_ffmpeg_arguments() {
    "$1" --prefix="$prefix" --target-os=mingw32 --arch="$cpu" --cross-prefix="$mingw-" \
        --cc="$mingw-gcc-win32" --pkg-config=pkg-config --pkg-config-flags=--static \
        --extra-cflags="-I$prefix/include" --extra-ldflags="-L$prefix/lib -static-libgcc" "${@:2}"
}

print_arguments() {
    printf '    %s\n' "${@//"$prefix"/PREFIX}"
}

# The LGPL asks whoever passes the DLLs on for their exact source, so that is kept, and described.
build_ffmpeg_source() {
    fetch_source ffmpeg
    rm -rf "$prefix/src/ffmpeg"
    install -D -m 644 -t "$prefix/src/ffmpeg" ./*
    enter_source ffmpeg "$prefix/src/ffmpeg"
    install -m 644 COPYING.LGPLv2.1 "$prefix/share/licenses/LGPL-2.1"
    local version
    version=$(dpkg-parsechangelog -S Version)
    cat >"$prefix/share/licenses/ffmpeg-source" <<END
The av*.dll and sw*.dll files are FFmpeg, under the GNU Lesser General Public License, version 2.1 or later.

They are built from Debian's source package ffmpeg $version, with Debian's patches and no other change.
It is at https://snapshot.debian.org/package/ffmpeg/${version/:/%3A}/ and has these files, by SHA-256:

$(cd "$prefix/src/ffmpeg" && sha256sum -- * | sed 's/^/    /')

"dpkg-source -x" unpacks them. With zlib and dav1d installed in PREFIX, and MinGW-w64, the DLLs are made by
"./configure" with the following arguments, one to a line, and "make install".

$(with_ffmpeg_arguments print_arguments "$@")
END
}

build_ffmpeg() {
    enter_source ffmpeg "$prefix/src/ffmpeg"
    with_ffmpeg_arguments ./configure "$@"
    make install
}
